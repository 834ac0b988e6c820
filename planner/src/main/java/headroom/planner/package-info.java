/**
 * Headroom as a library. Load or build a {@link Study}, run it, and read the summary:
 *
 * <pre>{@code
 * Summary summary = Study.load(Path.of("scenario.yaml")).set("calculator", "dominant").run();
 * double p95WaitMs = summary.cluster().value("p95_wait");
 * }</pre>
 *
 * <p>Types marked {@link headroom.engine.api.Api} stay compatible between releases. The packages
 * below this one are internal.
 */
@NullMarked
package headroom.planner;

import org.jspecify.annotations.NullMarked;
