package dev.partload.table.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ZoneClockTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "Europe/Oslo",
        "Australia/Lord_Howe",
        "Pacific/Apia",
        "America/St_Johns",
        "+05:30"
      })
  void aTimeHasTheInstantOfItsOnlyOffsetWhateverCameBefore(String name) {
    ZoneId zone = ZoneId.of(name);
    ZoneClock clock = new ZoneClock(zone);
    Random random = new Random(1);
    long second = LocalDateTime.of(2010, 1, 1, 0, 0).toEpochSecond(ZoneOffset.UTC);

    for (int step = 0; step < 200_000; step++) {
      second += 900L * random.nextInt(-3, 5);
      long wall = second - random.nextInt(2);
      List<ZoneOffset> offsets =
          zone.getRules().getValidOffsets(LocalDateTime.ofEpochSecond(wall, 0, ZoneOffset.UTC));

      assertThat(clock.instantOf(wall))
          .isEqualTo(
              offsets.size() == 1 ? wall - offsets.get(0).getTotalSeconds() : ZoneClock.NO_INSTANT);
    }
  }
}
