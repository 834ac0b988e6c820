/**
 * The command line. Start at {@link Main}; each command is one class that parses flags, calls the
 * planner and prints. Results go to standard output, warnings and progress to standard error.
 */
@NullMarked
package headroom.cli;

import org.jspecify.annotations.NullMarked;
