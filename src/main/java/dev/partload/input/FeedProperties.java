package dev.partload.input;

/** Those of a table's memories of its inputs that describe its columns, and so last as they do. */
public final class FeedProperties {
  public static final String HEADINGS = "partload.feed.headings";
  public static final String INFERRED = "partload.feed.inferred";

  private FeedProperties() {}
}
