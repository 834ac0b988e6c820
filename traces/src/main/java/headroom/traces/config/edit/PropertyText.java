package headroom.traces.config.edit;

import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** The text of a file of Hadoop's properties. */
interface PropertyText {
  /** Returns the names that it defines, in their order. */
  List<String> names();

  /** Changes each definition of a property, or else adds one. */
  void set(String name, String value);

  String text();

  /** Returns the position of the last name that begins most like a new one; -1 if there is none. */
  static int neighbour(List<String> names, String name) {
    int best = -1;
    int longest = 0;
    for (int i = 0; i < names.size(); i++) {
      int common = StringUtils.getCommonPrefix(names.get(i), name).lastIndexOf('.') + 1;
      if (common >= longest) {
        longest = common;
        best = i;
      }
    }
    return best;
  }
}
