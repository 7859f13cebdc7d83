// The part of uPlot that the console uses. The server has the library itself, as a WebJar.

export default class uPlot {
  constructor(options: object, data: (number | null)[][], parent: HTMLElement);
  readonly cursor: { idx?: number | null };
  setData(data: (number | null)[][]): void;
  setSize(size: { width: number; height: number }): void;
}
