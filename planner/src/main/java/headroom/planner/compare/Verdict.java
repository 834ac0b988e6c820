package headroom.planner.compare;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Which variant to choose: by cost where the variants differ in it, and else by runtime. */
public sealed interface Verdict permits CostChoice, Winner {
  /** Returns the variant to choose, if one clearly is. */
  Optional<Variant> variant();

  /** Says which, or why none. */
  String sentence();

  /** Returns that sentence, and what else the choice needs. */
  List<String> sentences();

  Map<String, @Nullable Object> toJson();

  /**
   * Returns the sentence with which a report opens. It has the range of the lead, if there is one.
   */
  default String decision() {
    return sentence();
  }
}
