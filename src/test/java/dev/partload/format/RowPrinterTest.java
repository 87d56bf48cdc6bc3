package dev.partload.format;

import static dev.partload.format.Samples.row;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RowPrinterTest {
  @Test
  void printsAsHivesCommandLineDoes() throws IOException {
    TableFiles table =
        TableFiles.of(
            "orc",
            "d decimal(5,2), c char(3), n int, m map<int,array<decimal(5,2)>>, t struct<s:string,d:date>");
    BigDecimal price = new BigDecimal("1.50");

    assertThat(
            table.printed(
                List.of(
                    row(
                        price,
                        "a",
                        null,
                        Map.of(1L, row(price, null)),
                        row("\"\n\001", LocalDate.EPOCH)))))
        .containsExactly(
            "1.50\ta  \tNULL\t{1:[1.5,null]}\t{\"s\":\"\\\"\\n\\u0001\",\"d\":\"1970-01-01\"}");
  }
}
