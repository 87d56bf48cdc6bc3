package dev.partload.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.partload.io.Locations;
import dev.partload.testing.Site;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.mapreduce.TaskType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tasks that write straight into a table's folder. */
class FinalFilesTest {
  @TempDir Path folder;

  @Test
  void eachAttemptHasNamesOfItsOwnAndOneThatFailsLeavesNoFile() throws Exception {
    Path data = folder.resolve("data");
    TestJob job =
        new TestJob(
            folder, "1,x,a\n2,y,b\n3,z,c\n", "test.data.folder=" + data, "mapreduce.job.reduces=1");
    List<EmittedBlock> blocks = new MapReduceDriver(job).map();

    assertThatThrownBy(() -> new ReduceDriver(job).dyingAfter(2).run(blocks))
        .hasMessageContaining("died");
    assertThat(data.resolve("p=a")).isDirectory();
    assertThat(Site.dataFiles(data)).isEmpty();

    new ReduceDriver(job).withAttempt(0, 1).run(blocks);
    List<Path> ofTheLoser = Site.dataFiles(data);
    new ReduceDriver(job).withAttempt(0, 2).run(blocks);
    job.commit(TaskType.REDUCE, 0, 2);

    assertThat(Site.dataFiles(data))
        .hasSize(6)
        .allMatch(file -> file.getFileName().toString().startsWith("token-"));
    assertThat(job.finish().files().stream().map(file -> Locations.local(file.path())))
        .hasSize(3)
        .isSubsetOf(Site.dataFiles(data))
        .doesNotContainAnyElementsOf(ofTheLoser);
  }
}
