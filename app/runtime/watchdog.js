export const STALL_SECONDS = 15;

/**
 * Barks after so many seconds without being fed. It counts ticks rather than reading a clock, so
 * that a busy thread or a sleeping laptop is not taken for silence.
 */
export class Watchdog {
  #silentFor = 0;
  #timer;

  /**
   * @param {number} seconds
   * @param {() => void} bark
   */
  constructor(seconds, bark) {
    this.#timer = setInterval(() => {
      if (++this.#silentFor === seconds) bark();
    }, 1000);
  }

  feed() {
    this.#silentFor = 0;
  }

  stop() {
    clearInterval(this.#timer);
  }
}
