package dev.partload.target.log;

import dev.partload.input.FeedProperties;
import dev.partload.io.Json;
import dev.partload.target.LoadRecord;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/**
 * What a load changed in the properties by which a table remembers its feed.
 *
 * @param before lacks those that the table did not have
 */
public record Lesson(Map<String, String> before, Map<String, String> after) {
  public static final Lesson NONE = new Lesson(Map.of(), Map.of());

  private static final String MEMBER = "learnt";

  /**
   * That of a load which is about to commit.
   *
   * @param known the table's properties, which are none if the load creates it
   * @param addsColumns an undo leaves those, and so it leaves what is known of them
   */
  public static Lesson of(Map<String, String> known, LoadRecord load, boolean addsColumns) {
    Map<String, String> after = new HashMap<>(load.tableProperties());
    after.entrySet().removeAll(known.entrySet());
    if (addsColumns) {
      after.remove(FeedProperties.HEADINGS);
      after.remove(FeedProperties.INFERRED);
    }
    Map<String, String> before = new HashMap<>(known);
    before.keySet().retainAll(after.keySet());
    return new Lesson(before, after);
  }

  public static Lesson in(Json receipt) throws IOException {
    if (!receipt.has(MEMBER)) {
      return NONE;
    }
    Json lesson = receipt.object(MEMBER);
    return new Lesson(lesson.stringMap("before"), lesson.stringMap("after"));
  }

  public Json addTo(Json receipt) {
    return after.isEmpty()
        ? receipt
        : receipt.put(MEMBER, new Json().put("before", before).put("after", after));
  }

  /** A property that somebody has set since stays. */
  public Map<String, String> forgottenIn(Map<String, String> properties) {
    Map<String, String> rest = new HashMap<>(properties);
    after.forEach(
        (name, value) -> {
          if (rest.remove(name, value) && before.containsKey(name)) {
            rest.put(name, before.get(name));
          }
        });
    return rest;
  }
}
