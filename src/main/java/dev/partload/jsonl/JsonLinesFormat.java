package dev.partload.jsonl;

import dev.partload.delimited.ValueRules;
import dev.partload.delimited.token.TextBuffer;
import dev.partload.expr.eval.TimeSpellings;
import dev.partload.input.ExpectedColumns;
import dev.partload.input.InputFormat;
import dev.partload.input.SampledInput;
import dev.partload.io.InputFile;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** JSON Lines as an input of {@code load}. */
public final class JsonLinesFormat implements InputFormat {
  private static final int LINES_LOOKED_AT = 10;

  private final ValueRules rules;

  public JsonLinesFormat(ValueRules rules) {
    this.rules = rules;
  }

  /**
   * Whether one of the first lines is an object and nothing else. A field of delimited text may be
   * JSON too, but then a separator follows it.
   */
  public boolean recognizes(InputFile file, Configuration conf) throws IOException {
    TextBuffer text = new TextBuffer();
    try (Lines lines = Lines.peek(file, rules.text(), text, conf)) {
      for (int seen = 0; seen < LINES_LOOKED_AT && lines.hasNext(); ) {
        int start = JsonScanner.afterSpaces(text.bytes, text.position);
        int end = JsonScanner.lineEnd(text.bytes, start);
        int valueEnd = text.bytes[start] == '{' ? JsonScanner.value(text.bytes, start, 0) : -1;
        if (valueEnd >= 0 && JsonScanner.afterSpaces(text.bytes, valueEnd) == end) {
          return true;
        }
        text.position = end + 1;
        seen += end > start ? 1 : 0;
      }
    }
    return false;
  }

  @Override
  public SampledInput sample(List<InputFile> files, ExpectedColumns expected, Configuration conf)
      throws IOException {
    rules.check(expected);
    return new JsonLinesSampler(rules, expected, conf).sample(files);
  }

  @Override
  public TimeSpellings timeSpellings() {
    return rules.timeSpellings();
  }
}
