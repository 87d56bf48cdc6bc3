package dev.partload.target;

import dev.partload.input.Resumption;
import dev.partload.input.TextEnd;
import dev.partload.io.InputFile;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What an append does with one input.
 *
 * @param earlier the loaded file that it equals, continues or restates
 * @param link what its receipt is to say of that
 * @param twin the input of the same load that brings its rows
 */
public record Verdict(
    InputFile input,
    Kind kind,
    @Nullable LoadedFile earlier,
    LoadedFile.@Nullable Link link,
    @Nullable Resumption resumption,
    @Nullable InputFile twin) {
  public enum Kind {
    NEW,
    GROWN,
    /** It has grown from the middle of its last record. */
    MENDED,
    RESTATED,
    SKIPPED,
    /** Skipped, but found by reading it. A receipt saves the next load that. */
    RECOGNIZED
  }

  public static Verdict fresh(InputFile input) {
    return new Verdict(input, Kind.NEW, null, null, null, null);
  }

  public static Verdict of(
      InputFile input, Kind kind, LoadedFile earlier, LoadedFile.@Nullable Link link) {
    return new Verdict(input, kind, earlier, link, null, null);
  }

  /**
   * Of a skipped input that may be only a part of the earlier one, and so takes nothing from it.
   */
  public static Verdict copy(InputFile input, LoadedFile earlier) {
    return of(
        input, input.isStandardInput() ? Kind.SKIPPED : Kind.RECOGNIZED, earlier, copied(earlier));
  }

  /** Of a new delivery that happens to have the text of an earlier one under its path. */
  public static Verdict again(InputFile input, LoadedFile earlier) {
    return new Verdict(input, Kind.NEW, null, copied(earlier), null, null);
  }

  public static Verdict restated(InputFile input, LoadedFile earlier) {
    return of(
        input,
        Kind.RESTATED,
        earlier,
        new LoadedFile.Link(LoadedFile.Link.Kind.RESTATED, earlier.name(), earlier.portion()));
  }

  /** Takes the input's first bytes after the earlier text. */
  public static Verdict grown(
      InputFile input, LoadedFile earlier, LoadedFile.@Nullable Link link, String next) {
    Delivery delivery = Objects.requireNonNull(earlier.delivery());
    TextEnd end = Objects.requireNonNull(delivery.end());
    long length = delivery.text().length();
    int lineEnd = next.startsWith("\n") ? 1 : next.equals("\r\n") ? 2 : 0;
    if (end.openBytes() > 0 && end.closesPlainly() && lineEnd > 0) {
      Resumption after = new Resumption(length + lineEnd, end.lines() + 1);
      return new Verdict(input, Kind.GROWN, earlier, link, after, null);
    }
    return new Verdict(
        input,
        end.openBytes() > 0 ? Kind.MENDED : Kind.GROWN,
        earlier,
        link,
        new Resumption(length - end.openBytes(), end.lines()),
        null);
  }

  public boolean loads() {
    return kind != Kind.SKIPPED && kind != Kind.RECOGNIZED;
  }

  public LoadedFile requireEarlier() {
    return Objects.requireNonNull(earlier);
  }

  private static LoadedFile.Link copied(LoadedFile earlier) {
    return new LoadedFile.Link(LoadedFile.Link.Kind.COPIED, earlier.name(), earlier.portion());
  }
}
