package dev.partload.delimited;

import java.util.Set;

/** The names that columns often have and values seldom do. */
final class HeaderWords {
  /** Not as last words, which they also are in "Kansas City" and "Ohio State". */
  private static final Set<String> WHOLE_NAMES =
      Set.of(
          "address",
          "author",
          "city",
          "comment",
          "company",
          "country",
          "currency",
          "department",
          "email",
          "gender",
          "key",
          "label",
          "language",
          "region",
          "state",
          "text",
          "title",
          "url",
          "username",
          "value");

  private static final Set<String> LAST_WORDS =
      Set.of("category", "code", "description", "id", "name", "status", "type");

  private HeaderWords() {}

  /** Of a normalized name. */
  static boolean isUsualName(String name) {
    return WHOLE_NAMES.contains(name)
        || LAST_WORDS.contains(name.substring(name.lastIndexOf('_') + 1));
  }
}
