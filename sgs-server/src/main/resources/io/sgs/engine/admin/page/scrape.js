// Reads /metrics, so that the plots show exactly what Prometheus gets.

export class Scrape {
  /** @param {string} text */
  constructor(text) {
    this.samples = [...text.matchAll(/^(\w+)(\{.*\})? (\S+)$/gm)].map(([, name, labels = '', value]) => ({
      name,
      labels,
      value: Number(value),
    }));
  }

  /**
   * Sums the series of this name whose labels include `label`. NaN if there is none.
   * @param {string} name
   */
  sum(name, label = '') {
    const found = this.samples.filter((sample) => sample.name === name && sample.labels.includes(label));
    return found.length ? found.reduce((total, sample) => total + sample.value, 0) : NaN;
  }
}

/** What happened between two scrapes. */
export class Interval {
  /**
   * @param {Scrape} before
   * @param {Scrape} now
   */
  constructor(before, now) {
    this.before = before;
    this.now = now;
  }

  /** @param {string} name */
  increase(name, label = '') {
    return (this.now.sum(name, label) || 0) - (this.before.sum(name, label) || 0);
  }

  /** @param {string} name */
  perSecond(name, label = '') {
    return this.increase(name, label) / this.increase('process_uptime_seconds');
  }

  /**
   * The upper bound of the bucket that holds this quantile. NaN if nothing was timed.
   * @param {string} name
   * @param {number} quantile
   */
  quantile(name, quantile) {
    const total = this.increase(`${name}_count`);
    const bucket = this.now.samples.find(
      (sample) => sample.name === `${name}_bucket` && this.increase(sample.name, sample.labels) >= quantile * total,
    );
    return total > 0 ? Number(bucket?.labels.match(/le="(.*?)"/)?.[1]) : NaN;
  }
}
