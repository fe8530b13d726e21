/** One line that renders as exactly this text: no markup, HTML, link, mention or table cell comes of it. */
export function escapeMarkdown(text: string): string {
  return (
    text
      .replace(/\s*[\r\n\u2028\u2029]\s*/g, " ")
      .replace(/[\\`*_[\]<>|~#&!$]|^[-+=](?!\d)|(?<=^\d+)[.)](?= |$)/g, "\\$&")
      // GitHub finds these after it has read the escapes, so only a character between the parts stops it.
      .replace(/@(?=\w)|:(?=\/\/)|www(?=\.)/gi, "$&\u2060")
  );
}

/** Every cell is text. */
export function markdownTable(head: readonly string[], rows: readonly (readonly string[])[]): string {
  const line = (cells: readonly string[]) => `| ${cells.map(escapeMarkdown).join(" | ")} |`;
  return [line(head), `|${" --- |".repeat(head.length)}`, ...rows.map(line)].join("\n");
}
