// As much of CodeMirror as the console calls. The library itself comes from its webjar.

interface Position {
  line: number;
  ch: number;
}

interface Editor {
  addLineClass(line: number, where: string, name: string): void;
  eachLine(visit: (line: object) => void): void;
  focus(): void;
  getCursor(): Position;
  getLine(line: number): string | undefined;
  getValue(): string;
  on(event: "changes" | "inputRead", listener: () => void): void;
  removeLineClass(line: object, where: string, name: string): void;
  save(): void;
  setSelection(from: Position, to: Position): void;
  showHint(options: object): void;
}

declare const CodeMirror: {
  fromTextArea(area: HTMLTextAreaElement, options: object): Editor;
};
