"use strict";

// Spells numbers, times and dates.
const units = (() => {
  const number = value => value.toLocaleString("en-US", { maximumSignificantDigits: 7, maximumFractionDigits: 3, roundingPriority: "lessPrecision" });

  function clock(ms) {
    const days = Math.floor(Math.round(ms) / 86400000);
    const time = new Date(Math.round(ms)).toISOString();
    return (days ? days + " d " : "") + time.slice(11, Math.round(ms) % 1000 ? 23 : 19);
  }

  // These two follow DateScale.
  const localMs = (dates, ms) => ms + (dates.offsets.findLast(offset => offset.fromMs <= ms) ?? dates.offsets[0]).localMs;

  function date(dates, ms, withSeconds) {
    const [weekday, day, month, , time] = new Date(localMs(dates, Math.round(ms))).toUTCString().split(/,? /);
    return [weekday, Number(day), month, time.slice(0, withSeconds ? 8 : 5)].join(" ");
  }

  function withUnit(axis, value) {
    const ms = value * axis.unit.size;
    return axis.quantity === "DURATION" && ms >= 60000 ? clock(Math.round(ms / 1000) * 1000) : (number(value) + " " + axis.unit.name).trim();
  }

  const moment = (chart, ms) => (chart.dates ? date(chart.dates, ms, true) : clock(ms));

  return { number, localMs, date, withUnit, moment };
})();
