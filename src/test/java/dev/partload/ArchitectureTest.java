package dev.partload;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.partload.cli.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final String ROOT = "dev.partload.";

  /** Each package uses only those after it. One with a star serves its own top package alone. */
  private static final List<String> TOP_TO_BOTTOM =
      List.of(
          """
          cli cli.hadoop*
          sql sql.ddl* sql.dml* sql.query* sql.subquery* sql.session sql.parser* sql.tree* sql.grammar*
          rewrite
          load load.listing
          job job.runner job.map job.input job.output job.task job.shuffle* job.rows
          hive iceberg iceberg.history
          catalog.registry iceberg.scan iceberg.catalog iceberg.files
          commit commit.undo commit.publish* commit.guard commit.history commit.planning commit.journal* commit.folder commit.store
          target.repeats target.log target
          catalog.metastore catalog.builtin catalog
          plan
          registry
          jsonl binary
          format.avro format.orc format.orc.encoding* format.parquet format.parquet.read* format.parquet.write* format.parquet.file*
          format.rcfile format.sequencefile format.serde format.text format.writable* format.time format format.codec
          delimited delimited.detect* delimited.column* delimited.options* delimited.literal* delimited.stream* delimited.token*
          input
          expr expr.function expr.pattern expr.cast expr.eval expr.tree
          table table.value table.type
          io.archive io.codec io.digest io.local io.s3 io
          """
              .strip()
              .split("\\s+"));

  private static final Set<String> INPUT_FORMATS = Set.of("delimited", "jsonl", "binary");

  /** What delimited text lends to the other input formats. */
  private static final Set<String> SHARED =
      Set.of(
          """
          ValueRules ValueSurvey CellParsers InferredType ColumnNames
          TextSource TextForm TextOptions TextBuffer Cell ByteSearch ReaderLimits
          """
              .strip()
              .split("\\s+"));

  private static final int MOST_FILES = 27;

  private static final JavaClasses MAIN =
      new ClassFileImporter()
          .importUrl(Main.class.getProtectionDomain().getCodeSource().getLocation());

  @Test
  void eachPackageUsesOnlyThoseBelowIt() {
    List<String> wrong = new ArrayList<>();
    for (JavaClass user : MAIN) {
      int from = position(user);
      for (Dependency use : user.getDirectDependenciesFromSelf()) {
        JavaClass used = use.getTargetClass().getBaseComponentType();
        if (used.getName().startsWith(ROOT)) {
          int to = position(used);
          boolean isPrivate = TOP_TO_BOTTOM.get(to).endsWith("*") && !isShared(used);
          if (to < from || (isPrivate && !top(to).equals(top(from)))) {
            wrong.add(user.getName() + " uses " + used.getName());
          }
        }
      }
    }
    assertThat(new TreeSet<>(wrong)).isEmpty();
  }

  @Test
  void onlyTheRegistryNamesAnInputFormat() {
    List<String> wrong = new ArrayList<>();
    for (JavaClass user : MAIN) {
      String from = top(position(user));
      for (Dependency use : user.getDirectDependenciesFromSelf()) {
        JavaClass used = use.getTargetClass().getBaseComponentType();
        String to = used.getName().startsWith(ROOT) ? top(position(used)) : from;
        boolean may = from.equals("registry") || (INPUT_FORMATS.contains(from) && isShared(used));
        if (INPUT_FORMATS.contains(to) && !to.equals(from) && !may) {
          wrong.add(user.getName() + " uses " + used.getName());
        }
      }
    }
    assertThat(new TreeSet<>(wrong)).isEmpty();
  }

  @Test
  void onlyOrcMeetsHivesVectorOfDecimalObjects() {
    noClasses()
        .that()
        .resideOutsideOfPackage(ROOT + "format.orc")
        .should()
        .dependOnClassesThat()
        .haveSimpleName("DecimalColumnVector")
        .check(MAIN);
  }

  @Test
  void eachPackageIsSmallAndSaysWhatItIsFor() throws IOException {
    sources("main").stream()
        .collect(groupingBy(Path::getParent, counting()))
        .forEach(
            (folder, files) -> {
              assertThat(files).as("files in %s", folder).isLessThanOrEqualTo(MOST_FILES);
              assertThat(folder.resolve("package-info.java")).exists();
            });
  }

  @Test
  void noNameIsUsedTwice() throws IOException {
    assertThat(
            Stream.concat(sources("main").stream(), sources("test").stream())
                .map(Path::getFileName))
        .doesNotHaveDuplicates();
  }

  private static List<Path> sources(String set) throws IOException {
    try (Stream<Path> files = Files.walk(Path.of("src", set, "java"))) {
      return files.filter(file -> file.getFileName().toString().matches("[A-Z].*[.]java")).toList();
    }
  }

  private static boolean isShared(JavaClass type) {
    return SHARED.contains(type.getName().replaceAll(".*[.]|[$].*", ""));
  }

  private static int position(JavaClass type) {
    String name = type.getPackageName().substring(ROOT.length());
    int position = Math.max(TOP_TO_BOTTOM.indexOf(name), TOP_TO_BOTTOM.indexOf(name + "*"));
    assertThat(position).as("the place of %s in the order", name).isNotNegative();
    return position;
  }

  private static String top(int position) {
    return TOP_TO_BOTTOM.get(position).replaceAll("[.*].*", "");
  }
}
