package headroom.traces.io;

import java.io.BufferedReader;
import java.io.InputStream;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** The SHA-256 of a file's stored bytes, taken while the file is read. */
public final class Digest {
  private final MessageDigest sha256;

  public Digest() {
    try {
      sha256 = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java runtime has SHA-256", e);
    }
  }

  /** Returns the digest of some bytes, in hexadecimal. */
  public static String of(byte[] bytes) {
    var digest = new Digest();
    digest.sha256.update(bytes);
    return digest.finish();
  }

  /** Opens a file as {@link TextInput#text} does, and digests what is read. */
  public BufferedReader open(Path file, String name) {
    return open(TextInput.raw(file, name), name);
  }

  /** Reads a stream as text, and digests what is read. */
  public BufferedReader open(InputStream raw, String name) {
    return TextInput.text(new DigestInputStream(raw, sha256), name);
  }

  /** Returns the digest in hexadecimal. Call it once, at the end of the file. */
  public String finish() {
    return HexFormat.of().formatHex(sha256.digest());
  }
}
