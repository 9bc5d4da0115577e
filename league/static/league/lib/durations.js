// This module writes lengths of time.

/** Return a time such as "1:05". One that is below nothing is "0:00". @type {(seconds: number) => string} */
export function minutesAndSeconds(seconds) {
  const whole = Math.max(0, Math.round(seconds));
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}
