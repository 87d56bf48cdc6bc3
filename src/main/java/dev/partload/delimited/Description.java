package dev.partload.delimited;

import dev.partload.io.InputCodec;
import dev.partload.io.Messages;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts what a survey found into words, so that a wrong detection can be seen and overridden. */
final class Description {
  private Description() {}

  static String of(@Nullable TextForm form, Findings findings) {
    FileHead head = findings.usualHead();
    if (form == null || head == null) {
      return "empty";
    }
    Set<String> facts = new LinkedHashSet<>();
    if (form.codec() != InputCodec.NONE) {
      facts.add(form.codec().toString());
    }
    facts.add(form.charset().name());
    facts.add(head.dialect().describe());
    facts.add(head.hasHeader() ? "header" : "no header");
    if (head.titleRows() > 0) {
      facts.add(Messages.count(head.titleRows(), "title row") + " skipped");
    }
    for (Spelling spelling : findings.spellings().values()) {
      if (spelling.decimalMark() == Spelling.DecimalMark.COMMA) {
        facts.add("decimal commas");
      }
      if (spelling.dayOrder() != Spelling.DayOrder.UNSETTLED) {
        facts.add(
            spelling.dayOrder() == Spelling.DayOrder.DAY_FIRST
                ? "day before month"
                : "month before day");
      }
    }
    return String.join(", ", facts);
  }
}
