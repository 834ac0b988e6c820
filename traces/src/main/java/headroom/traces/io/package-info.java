/**
 * Opens and writes users' files, whatever they mean. Start at {@link TextInput}. {@link YamlTree}
 * and {@link XmlDocument} turn syntax into settings that remember their line, and {@link
 * InputLimits} lists how much they accept.
 *
 * <p>Every fault of a file becomes an {@code InputException}. Syntax errors do not quote the file,
 * which may hold secrets.
 */
@NullMarked
package headroom.traces.io;

import org.jspecify.annotations.NullMarked;
