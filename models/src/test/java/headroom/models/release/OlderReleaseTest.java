package headroom.models.release;

import static headroom.models.capacity.config.Site.app;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import headroom.engine.cluster.AppState;
import headroom.engine.input.InputException;
import headroom.models.capacity.config.Site;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What Hadoop 3.3 and older make of a file. The conformance module compares their decisions. */
class OlderReleaseTest {
  private final Site site =
      new Site("root.queues=a,b\nroot.a.capacity=25\nroot.b.capacity=75").nodes(4);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          3.3   | 3.4 | root.a.capacity=1w;root.b.capacity=3w       | no weights as capacities
          3.3   | 3.4 | root.a.minimum-user-limit-percent=12.5      | no fractions in
          3.3   | 3.4 | root.b.maximum-capacity=50                  | more than its maximum-capacity
          3.3   | 3.4 | queue-mappings=u:%user:root.%user           | unless root creates its leaves
          3.2.4 | 3.3 | queue-mappings=u:ana:root.a                 | no full paths
          2.10  | 3.1 | root.a.capacity=[memory=1024,vcores=1];root.b.capacity=[memory=1024,vcores=1] | no amounts as
          3.4   | 3.3 | root.a.capacity=[memory=1024,vcores=1]      | mix percentages and amounts
          """)
  void aFileThatOneReleaseRefusesStartsAnother(
      String refusing, String starting, String lines, String problem) {
    site.set(lines.replace(';', '\n'));
    assertThat(site.option("hadoop", starting).limits(1)).hasSize(2);
    assertThatThrownBy(() -> site.option("hadoop", refusing).limits(1))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("queues.xml:")
        .hasMessageContaining(problem);
  }

  @Test
  void aValueUnderAKeyThatIsNeverReadStopsNothing() {
    site.set("root.gone.capacity=2w\nroot.minimum-user-limit-percent=12.5").option("hadoop", "3.3");
    assertThat(site.limits(1)).hasSize(2);
  }

  @Test
  void aSettingOfALaterReleaseIsIgnoredWithAWarning() {
    site.set("user-limit-factor=4").submit(app("job", 0, "a", "ana", 30, 1, 600));
    assertThat(site.option("hadoop", "3.4").run(100).usedGib(100)).containsEntry("a", 31L);
    assertThat(site.warningTexts()).isEmpty();

    // The guarantee is 10 GiB, and the limit is tested before a container is added.
    assertThat(site.option("hadoop", "3.3.6").run(100).usedGib(100)).containsEntry("a", 11L);
    assertThat(site.warningTexts())
        .singleElement()
        .asString()
        .contains("queues.xml:4", "user-limit-factor", "came with 3.4.0, and ignores it");
  }

  @Test
  void beforeThreeOneTwoOnlyMastersAreHeldToAQueuesLargestContainer() {
    site.set("root.b.maximum-allocation-mb=2048").submit(app("job", 0, "b", "ana", 1, 4, 10));
    assertThat(site.option("hadoop", "3.1.1").run(100).result("job").state())
        .isEqualTo(AppState.FINISHED);
    assertThat(site.option("hadoop", "3.1.2").run(100).result("job").state())
        .isEqualTo(AppState.FAILED);
  }

  @Test
  void aMappingByGroupRejectsAnUnlistedUserUnlessNobodyIsListed() {
    site.set("queue-mappings=g:etl:b")
        .option("hadoop", "3.3")
        .submit(app("job", 0, "a", "ana", 1, 1, 10));
    assertThat(site.run(100).result("job").state()).isEqualTo(AppState.FINISHED);
    assertThat(site.warningTexts()).anyMatch(text -> text.contains("no user has any"));

    site.set("hadoop.user.group.static.mapping.overrides=bo=etl");
    assertThat(site.run(100).result("job").state()).isEqualTo(AppState.REJECTED);
  }

  @Test
  void aQueueWithoutAGuaranteeGivesAUserOneMinimumAllocation() {
    site.set("root.a.capacity=0\nroot.a.maximum-applications=5\nroot.b.capacity=100")
        .submit(app("job", 0, "a", "ana", 9, 1, 600));
    assertThat(site.option("hadoop", "3.4").run(100).usedGib(100)).containsEntry("a", 10L);
    Site.Story story = site.option("hadoop", "3.3").run(100);
    assertThat(story.usedGib(100)).containsEntry("a", 2L);
    assertThat(story.limits)
        .map(bound -> bound.limit().arithmetic())
        .anyMatch(text -> text.contains("1 × one minimum allocation"));
  }
}
