/** One run from scenario to results. A {@link RunSpec} says what to run; {@link Runner} runs it. */
@NullMarked
package headroom.planner.run;

import org.jspecify.annotations.NullMarked;
