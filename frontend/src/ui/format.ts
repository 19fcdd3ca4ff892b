/** "1 photo", "1,200 photos". */
export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${amount.toLocaleString()} ${amount === 1 ? noun : plural}`;
}

/** Wall-clock strings are read and written as UTC, so that no time zone moves them. */
function wallClock(options: Intl.DateTimeFormatOptions) {
  const format = new Intl.DateTimeFormat(undefined, { ...options, timeZone: "UTC" });
  return (local: string) => {
    const whole = local.slice(0, 19) + "0000-01-01T00:00:00".slice(local.length);
    return format.format(new Date(`${whole}Z`));
  };
}

export const formatMonth = wallClock({ month: "long", year: "numeric" });
export const formatDay = wallClock({ weekday: "short", day: "numeric", month: "short" });
export const formatDate = wallClock({ dateStyle: "long" });
export const formatTime = wallClock({ weekday: "long", hour: "numeric", minute: "2-digit" });

/** An instant, unlike a photo's wall-clock time, is shown in the viewer's zone. */
function inOwnZone(options: Intl.DateTimeFormatOptions) {
  const format = new Intl.DateTimeFormat(undefined, options);
  return (instant: string) => format.format(new Date(instant));
}

export const formatInstant = inOwnZone({ dateStyle: "medium", timeStyle: "short" });
export const formatInstantDate = inOwnZone({ dateStyle: "long" });

/** What this device's clock shows at an instant, as "2024-05-17T09:30:00". */
export function onOwnClock(instant: number | string = Date.now()): string {
  const date = new Date(instant);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 19);
}

export function formatDuration(seconds: number): string {
  return new Date(Math.round(seconds) * 1000)
    .toISOString()
    .slice(11, 19)
    .replace(/^0(0:0?)?/, "");
}

export const GB = 1e9;

export function formatBytes(bytes: number): string {
  const units = ["B", "kB", "MB", "GB", "TB"];
  const power = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), units.length - 1);
  return `${(bytes / 1000 ** power).toLocaleString(undefined, { maximumSignificantDigits: 3 })} ${units[power]}`;
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}
