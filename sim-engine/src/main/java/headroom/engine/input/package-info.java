/**
 * What readers hand to models: settings that remember their file and line, warnings and input
 * errors. Start at {@link Settings} and {@link InputException}. Nothing here opens a file.
 */
@NullMarked
package headroom.engine.input;

import org.jspecify.annotations.NullMarked;
