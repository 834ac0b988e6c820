package headroom.conformance.referee;

import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import javassist.bytecode.ClassFile;

/** Loads a private, patched copy of Hadoop, and of the classes that drive it. */
final class PatchingLoader extends ClassLoader {
  static final String REPLAY = "headroom.conformance.referee.replay.";

  private final Map<String, byte[]> patched;

  private final RealRelease release;

  PatchingLoader(RealRelease release, String... alsoOnClock) {
    super(release.resources());
    this.release = release;
    patched = Patches.bytecode(getParent(), List.of(alsoOnClock));
  }

  Referee.Hadoop newHadoop() {
    try {
      return loadClass(REPLAY + "Replayer")
          .asSubclass(Referee.Hadoop.class)
          .getConstructor()
          .newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot load the referee", e);
    }
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (!name.startsWith("org.apache.hadoop.") && !name.startsWith(REPLAY)) {
      return super.loadClass(name, resolve);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : findClass(name);
    }
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    byte[] bytes = patched.containsKey(name) ? patched.get(name) : original(name);
    return defineClass(name, bytes, 0, bytes.length);
  }

  private byte[] original(String name) throws ClassNotFoundException {
    try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
      if (in == null) {
        throw new ClassNotFoundException(name);
      }
      return name.startsWith(REPLAY) ? withNamesOfRelease(in) : in.readAllBytes();
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  private byte[] withNamesOfRelease(InputStream driver) throws IOException {
    var file = new ClassFile(new DataInputStream(driver));
    release.classNames.forEach(file::renameClass);
    var bytes = new ByteArrayOutputStream();
    file.write(new DataOutputStream(bytes));
    return bytes.toByteArray();
  }
}
