package headroom.conformance.referee.replay;

import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.lang3.reflect.FieldUtils;

/** Reaches the few members of Hadoop that are not public. */
final class Internals {
  private record Key(Class<?> type, String name) {}

  private static final Map<Key, Method> METHODS = new HashMap<>();

  private Internals() {}

  static Object get(Object target, String name) {
    try {
      return FieldUtils.readField(target, name, true);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(name, e);
    }
  }

  /** Calls a method that returns nothing. */
  static void run(Object target, String name, Object... args) {
    call(target, name, args);
  }

  /** Calls the method of this name that accepts the arguments, none of which may be null. */
  static Object call(Object target, String name, Object... args) {
    Key key = new Key(target.getClass(), name);
    try {
      return METHODS.computeIfAbsent(key, k -> find(k, args)).invoke(target, args);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(name, e);
    }
  }

  private static Method find(Key key, Object[] args) {
    for (Class<?> type = key.type(); type != null; type = type.getSuperclass()) {
      for (Method method : type.getDeclaredMethods()) {
        if (method.getName().equals(key.name()) && accepts(method.getParameterTypes(), args)) {
          method.setAccessible(true);
          return method;
        }
      }
    }
    throw new IllegalStateException("no method " + key);
  }

  private static boolean accepts(Class<?>[] types, Object[] args) {
    return types.length == args.length
        && IntStream.range(0, args.length)
            .allMatch(i -> types[i].isPrimitive() || types[i].isInstance(args[i]));
  }
}
