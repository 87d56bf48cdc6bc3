package dev.partload;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final List<String> TOP_TO_BOTTOM =
      List.of(
          "cli",
          "sql",
          "load",
          "job",
          "commit",
          "catalog",
          "plan",
          "format",
          "delimited",
          "expr",
          "table",
          "io");
  private static final JavaClasses MAIN =
      new ClassFileImporter()
          .withImportOption(
              location ->
                  new ImportOption.DoNotIncludeTests().includes(location)
                      && !location.contains("/test/"))
          .importPackages("dev.partload");

  @Test
  void eachPackageUsesOnlyThoseBelowIt() {
    for (int i = 1; i < TOP_TO_BOTTOM.size(); i++) {
      noClasses()
          .that()
          .resideInAnyPackage(packages(i, i + 1))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(packages(0, i))
          .check(MAIN);
    }
  }

  @Test
  void everyClassHasItsPlaceInTheOrder() {
    classes().should().resideInAnyPackage(packages(0, TOP_TO_BOTTOM.size())).check(MAIN);
  }

  private static String[] packages(int from, int to) {
    return TOP_TO_BOTTOM.subList(from, to).stream()
        .map(name -> "dev.partload." + name + "..")
        .toArray(String[]::new);
  }
}
