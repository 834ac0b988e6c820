package headroom.models.mesos.allocator;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expectations of Mesos's {@code sorter_tests.cpp}, and the order against a plain sort. */
class RankingTest {
  private final Bench mesos = new Bench();
  private final Map<String, Client> clients = new TreeMap<>();

  @Test
  void allocationCountTieBreak() {
    Ranking ranking = ranking("a", "b", "c", "d", "e");
    for (String grant :
        List.of("a 3:3", "b 3:3", "c 1:1", "c 1:1", "c 1:1", "d 2:2", "d 1:1", "e 3:3")) {
      grant(ranking, grant);
    }
    assertThat(order(ranking)).containsExactly("a", "b", "e", "d", "c");
    ranking.recover(client("c"), Bench.amount("3:3"));
    assertThat(order(ranking)).containsExactly("c", "a", "b", "e", "d");
    grant(ranking, "c 3:3");
    assertThat(order(ranking)).containsExactly("a", "b", "e", "d", "c");
  }

  @ParameterizedTest
  @CsvSource({"1, 1, b a/c a", "1, 0.2, b a a/c", "3, 0.2, a a/c b", "3, 1, a/c a b"})
  void addChildToLeaf(double weightOfA, double weightOfChild, String expected) {
    mesos.weights.put("a", weightOfA);
    mesos.weights.put("a/c", weightOfChild);
    Ranking ranking = ranking("a", "b", "a/c");
    List.of("a 10:10", "b 6:6", "a/c 5:5").forEach(grant -> grant(ranking, grant));
    assertThat(String.join(" ", order(ranking))).isEqualTo(expected);
  }

  @Test
  void movingOnlyThoseThatChangedGivesTheOrderOfAFullSort() {
    List<String> roles = IntStream.range(0, 30).mapToObj(number -> "r" + number).toList();
    Ranking ranking = ranking(roles.toArray(String[]::new));
    Set<String> listed = new TreeSet<>(roles);
    SplittableRandom random = new SplittableRandom(1);
    for (int step = 0; step < 5000; step++) {
      String role = roles.get(random.nextInt(roles.size()));
      switch (random.nextInt(6)) {
        case 0 -> ranking.recover(client(role), client(role).held.snapshot());
        case 1 -> ranking.setTotal(Bench.amount(random.nextInt(1, 99) + ":100"));
        case 2 -> {
          if (listed.add(role)) {
            ranking.list(client(role));
          } else {
            listed.remove(role);
            ranking.unlist(client(role));
          }
        }
        default -> grant(ranking, role + " " + random.nextInt(3) + ":" + random.nextInt(3));
      }
      if (random.nextInt(4) == 0) {
        assertThat(order(ranking))
            .as("step %d", step)
            .isEqualTo(
                listed.stream()
                    .sorted(
                        Comparator.<String>comparingDouble(name -> ranking.share(client(name)))
                            .thenComparingLong(name -> client(name).grants))
                    .toList());
      }
    }
  }

  /** Returns a ranking of one framework in each role, on a cluster of 100:100. */
  private Ranking ranking(String... roles) {
    Ranking ranking = new Ranking(mesos.allocator().settings(), root());
    ranking.setTotal(Bench.amount("100:100"));
    for (String role : roles) {
      clients.put(
          role,
          new Client(
              clients.size(), mesos.allocator().role(role), false, mesos.allocator().settings()));
      ranking.list(client(role));
    }
    return ranking;
  }

  private Role root() {
    return Objects.requireNonNull(mesos.allocator().role("a").parentRole);
  }

  private Client client(String role) {
    return Objects.requireNonNull(clients.get(role));
  }

  private void grant(Ranking ranking, String roleAndAmount) {
    String[] parts = roleAndAmount.split(" ", -1);
    ranking.grant(client(parts[0]), Bench.amount(parts[1]));
  }

  private List<String> order(Ranking ranking) {
    ranking.sort();
    return walk(root()).toList();
  }

  private static Stream<String> walk(Contender node) {
    return node instanceof Client client
        ? Stream.of(client.role().path())
        : IntStream.range(0, node.children.size())
            .mapToObj(node.children::get)
            .flatMap(RankingTest::walk);
  }
}
