package dev.partload.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import org.junit.jupiter.api.Test;

/** What other tests take for granted when they share one Hive. */
class HarnessIT {
  @Test
  void settingsAndTheDatabaseLastForOneCall() throws IOException {
    Hive hive = Hive.shared();
    hive.run("CREATE DATABASE harness");
    Hive changed = hive.with("USE harness", "SET hive.exec.max.dynamic.partitions=7");
    String[] questions = {"SELECT current_database()", "SET hive.exec.max.dynamic.partitions"};

    assertThat(changed.run(questions))
        .containsExactly("harness", "hive.exec.max.dynamic.partitions=7");
    assertThat(hive.run(questions))
        .containsExactly("default", "hive.exec.max.dynamic.partitions=1000");
  }

  @Test
  void aFailedStatementIsReportedAndHiveGoesOn() throws IOException {
    Hive hive = Hive.shared();

    assertThatThrownBy(() -> hive.run("SELECT * FROM no_such_table"))
        .isInstanceOf(Hive.Failure.class)
        .hasMessageContaining("Table not found");
    assertThat(hive.run("SELECT 1, '西安', NULL")).containsExactly("1\t西安\tNULL");
  }
}
