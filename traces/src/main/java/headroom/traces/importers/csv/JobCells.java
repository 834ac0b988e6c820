package headroom.traces.importers.csv;

import headroom.engine.input.InputException;
import headroom.engine.input.Setting;
import headroom.engine.input.Units;
import headroom.traces.importers.ImportLimits;
import headroom.traces.importers.Trace;
import headroom.traces.importers.text.Dates;
import headroom.traces.importers.text.Numerals;
import headroom.traces.importers.text.TraceRow;
import headroom.traces.importers.text.TraceTable;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the values of one table, a row at a time. It sees every row once beforehand, to learn the
 * file's decimal mark and its order of day and month.
 */
final class JobCells {
  private static final Pattern AMOUNT =
      Pattern.compile(
          "([-+]?[.,]?\\d[\\d.,'\u2019 ]{0,40}?(?:[eE][-+]?\\d{1,3})?) ?(\\p{Alpha}+|$) ?");
  private static final Pattern CLOCK =
      Pattern.compile(
          "(?:(\\d{1,5})(?:-| days?,? ))?(\\d{1,6}):(\\d\\d)(?::(\\d\\d(?:[.,]\\d{1,9})?))?"
              + " ?([ap]m)?");
  private static final Set<String> NO_VALUE =
      Set.of("-", "--", "n/a", "na", "#n/a", "null", "\\n", "none", "nan", "unknown");
  private static final String MEMORY_PREFIXES = "bkmgt";
  private static final double LEAST_BARE_MB = 128;

  /** A count of ms since 1970 has been above this since 1973; one of seconds never is. */
  private static final double EPOCH_MS = 1e11;

  /** Spreadsheets count days from 1899-12-30. */
  private static final double SPREADSHEET_ORIGIN_MS = -25_569 * 86_400_000.0;

  private final JobHeader header;
  private final Trace trace;
  private final Numerals numerals;
  private final Dates dates;
  private TraceRow row;
  private boolean dated;
  private boolean onlySpreadsheetDays = true;
  private boolean onlySmallMemory = true;

  JobCells(JobHeader header, TraceTable table, Trace trace) {
    row = table.firstRow();
    this.header = header;
    this.trace = trace;
    numerals = new Numerals(trace.options(), table.delimiter());
    dates = new Dates(trace.options());
  }

  /** Makes a row the one whose cells the other methods read. */
  void moveTo(TraceRow next) {
    row = next;
  }

  void observe(TraceRow next) {
    moveTo(next);
    for (JobColumn column : JobColumn.values()) {
      String text = text(column, "");
      Matcher amount = AMOUNT.matcher(text);
      if (column.kind == JobColumn.CellKind.TIME && Dates.looksLikeDate(text)) {
        dates.observe(text);
        dated = true;
      } else if (column.kind != JobColumn.CellKind.TEXT
          && column.kind != JobColumn.CellKind.NAMES
          && amount.matches()) {
        numerals.observe(amount.group(1));
        if (column == JobColumn.SUBMIT || column == JobColumn.START) {
          onlySpreadsheetDays &= text.matches("4\\d{4}([.,]\\d+)?");
        }
        if (column == JobColumn.MEMORY && amount.group(2).isEmpty()) {
          onlySmallMemory &= text.matches("(\\d\\d?|1[01]\\d|12[0-7])([.,]\\d\\d?)?");
        }
      }
    }
  }

  /** Returns a cell's text, or the fallback if it is empty or says that there is no value. */
  String text(JobColumn column, String fallback) {
    String text = row.text(header.heading(column).index());
    boolean saysNone =
        column.kind != JobColumn.CellKind.TEXT && NO_VALUE.contains(text.toLowerCase(Locale.ROOT));
    return text.isEmpty() || saysNone ? fallback : text;
  }

  boolean has(JobColumn column) {
    return !text(column, "").isEmpty();
  }

  /** Reads "a", "a; b", "a, b", "a|b", or a list as Python or JSON prints it. */
  List<String> names(JobColumn column) {
    return Arrays.stream(text(column, "").replaceFirst("^\\[(.*)]$", "$1").split("[;,|\\n]", -1))
        .map(name -> name.strip().replaceFirst("^(['\"])(.*)\\1$", "$2"))
        .filter(name -> !name.isEmpty())
        .toList();
  }

  double number(JobColumn column, double fallback) {
    if (!has(column)) {
      return fallback;
    }
    Setting cell = cell(column);
    double number = numerals.read(cell, cell.value(), column.kind == JobColumn.CellKind.COUNT);
    if (column.kind == JobColumn.CellKind.COUNT && number != Math.rint(number)) {
      throw cell.invalid(
          "is not a whole number", "correct it, or add --decimal if its mark separates thousands");
    }
    return number;
  }

  double memoryMb(JobColumn column) {
    Setting cell = cell(column);
    Matcher amount = AMOUNT.matcher(cell.value());
    if (!amount.matches()) {
      throw notMemory(cell);
    }
    String unit = unit(amount.group(2), column, "memory-unit");
    if (unit.isEmpty()) {
      if (onlySmallMemory && numerals.read(cell, amount.group(1), true) < LEAST_BARE_MB) {
        throw cell.invalid(
            "has no unit, and is too little for MiB",
            "add --memory-unit GiB, or put the unit in the heading");
      }
      trace.assume("amounts of memory without a unit are MiB (--memory-unit)");
      unit = "m";
    }
    if (!unit.matches("[kmgt]i?b?|b|bytes")) {
      throw notMemory(new Setting(cell.name(), amount.group(1) + " " + unit, cell.location()));
    }
    double mbInUnit = Math.pow(1024, MEMORY_PREFIXES.indexOf(unit.charAt(0)) - 2);
    return numerals.read(cell, amount.group(1), mbInUnit <= 1) * mbInUnit;
  }

  long durationMs() {
    Setting cell = cell(JobColumn.DURATION);
    String unit = unit("", JobColumn.DURATION, "duration-unit");
    if (cell.value().matches("\\d+:\\d\\d")) {
      if (unit.isEmpty()) {
        throw cell.invalid(
            "is ambiguous: hours and minutes, or minutes and seconds",
            "add --duration-unit h or --duration-unit min for its first part");
      }
      return ImportLimits.lengthMs(
          spanMs(cell, "h") * msIn(unit, cell) / msIn("h", cell), cell.location());
    }
    if (unit.isEmpty() && Numerals.isNumber(cell.value())) {
      trace.assume("durations without a unit are seconds (--duration-unit)");
    }
    return ImportLimits.lengthMs(spanMs(cell, unit.isEmpty() ? "s" : unit), cell.location());
  }

  /** Reads a date, a time of day, or a count from 1970 or from the start of the trace. */
  long timeMs(JobColumn column) {
    Setting cell = cell(column);
    if (Dates.looksLikeDate(cell.value())) {
      return dates.epochMs(cell);
    }
    String unit = unit("", column, "time-unit");
    if (unit.isEmpty() && Numerals.isNumber(cell.value())) {
      unit = bareTimeUnit(cell);
    }
    double originMs = onlySpreadsheetDays && unit.startsWith("d") ? SPREADSHEET_ORIGIN_MS : 0;
    long ms = ImportLimits.timeMs(originMs + spanMs(cell, unit), cell.location());
    if (dated && ms > 0 && (double) ms < EPOCH_MS) {
      throw cell.invalid(
          "has no date, but other times in the file do", "write all times as dates, or none");
    }
    return ms;
  }

  private String bareTimeUnit(Setting cell) {
    if (onlySpreadsheetDays) {
      throw cell.invalid(
          "is ambiguous: seconds, or days as a spreadsheet counts them",
          "add --time-unit d or --time-unit s");
    }
    boolean isMs = numerals.read(cell, cell.value(), false) >= EPOCH_MS;
    trace.assume(
        isMs
            ? "times without a unit are ms since 1970 (--time-unit)"
            : "times without a unit are seconds (--time-unit)");
    return isMs ? "ms" : "s";
  }

  /** Reads "90", "1.5 h", "1h 30m", "01:30:00", "2-01:30:00" or "PT1H30M". */
  private double spanMs(Setting cell, String bareUnit) {
    String text = cell.value().toLowerCase(Locale.ROOT);
    Matcher clock = CLOCK.matcher(text);
    if (clock.matches()) {
      int noon = "pm".equals(clock.group(5)) ? 12 : 0;
      double hours = clock.group(5) == null ? part(clock, 2) : part(clock, 2) % 12 + noon;
      return (((part(clock, 1) * 24 + hours) * 60 + part(clock, 3)) * 60 + part(clock, 4)) * 1000;
    }
    text = text.startsWith("p") ? text.substring(1).replace("t", "") : text.replace(", ", " ");
    Matcher amount = AMOUNT.matcher(text);
    double ms = 0;
    do {
      if (!amount.lookingAt() || (amount.group(2).isEmpty() && amount.start() > 0)) {
        throw cell.invalid(
            "is not a time", "write one such as 90s, 01:30:00 or 2024-03-31 14:05:00");
      }
      double unitMs = msIn(amount.group(2).isEmpty() ? bareUnit : amount.group(2), cell);
      ms += numerals.read(cell, amount.group(1), unitMs == 1) * unitMs;
      amount.region(amount.end(), text.length());
    } while (amount.regionStart() < text.length());
    return ms;
  }

  private static double part(Matcher clock, int group) {
    return Double.parseDouble(
        Objects.requireNonNullElse(clock.group(group), "0").replace(',', '.'));
  }

  private static double msIn(String unit, Setting cell) {
    try {
      return unit.startsWith("milli")
          ? 1
          : (double) Units.parseMs(new Setting("unit", "1" + unit, cell.location()));
    } catch (InputException e) {
      throw cell.invalid(
          "is not a time in ms, s, min, h or d" + (unit.isEmpty() ? "" : ", but in '" + unit + "'"),
          "write one such as 90s, 1.5 h or 01:30:00");
    }
  }

  /** Returns the unit of the cell, else that of the option, else that of the heading. */
  private String unit(String ofCell, JobColumn column, String option) {
    String ofHeading = header.heading(column).unit();
    String unit =
        ofCell.isEmpty()
            ? trace.options().get(option).map(Setting::value).orElse(ofHeading)
            : ofCell;
    return unit.strip().toLowerCase(Locale.ROOT);
  }

  private Setting cell(JobColumn column) {
    return new Setting(header.heading(column).text(), text(column, ""), row.location());
  }

  private static InputException notMemory(Setting cell) {
    return cell.invalid("is not an amount of memory", "write one such as 512 MiB or 8 GB");
  }
}
