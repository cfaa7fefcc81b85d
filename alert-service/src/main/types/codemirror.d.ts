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

interface StringStream {
  pos: number;
  string: string;
  eat(character: string): string | undefined;
}

interface Mode {
  token(stream: StringStream, state: object): string | null;
}

declare const CodeMirror: {
  defineMode(name: string, make: (options: object) => Mode): void;
  getMode(options: object, name: string): Mode;
  fromTextArea(area: HTMLTextAreaElement, options: object): Editor;
};
