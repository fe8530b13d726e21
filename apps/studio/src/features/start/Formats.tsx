import type { ReactElement } from "react";

const FORMATS = [
  [
    "OpenAC's log",
    "client.log and its rotations",
    "Set the three variables above, then drop the folder or run",
    "dreamscope open --latest",
  ],
  [
    "Packet capture",
    "pcap, pcapng",
    "An in-client logger, Wireshark, or",
    "tcpdump -w session.pcap udp portrange 9000-9013",
  ],
  ["Cell dump", "0x….json", "Run acdream with", "ACDREAM_DUMP_CELLS=0xA9B40147,…"],
  ["Object dump", "0x….gfxobj.json", "Run acdream with", "ACDREAM_DUMP_GFXOBJS=0x01000A2B,…"],
  ["Resolve capture", "JSON Lines", "Run acdream with", "ACDREAM_CAPTURE_RESOLVE=capture.jsonl"],
  [
    "Probe log",
    "[tag] key=value",
    "Save the output of acdream with a probe such as",
    "ACDREAM_PROBE_STEP_WALK=1",
  ],
  [
    "Debugger log",
    "[BP…] and [fcl] lines",
    "Log breakpoint hits in the retail client with cdb's",
    ".logopen",
  ],
  ["Event log", "JSON Lines", "Written by a client's own recorder, or by", "dreamscope events"],
  ["Recording", "MCAP", "Saved from the studio, or by", "dreamscope import"],
] as const;

export function Formats(): ReactElement {
  return (
    <section className="stack" aria-label="What opens">
      <h3 className="heading">What opens</h3>
      <table className="table">
        <thead>
          <tr>
            <th>Format</th>
            <th>Looks like</th>
            <th>How to capture it</th>
          </tr>
        </thead>
        <tbody>
          {FORMATS.map(([format, looks, how, code]) => (
            <tr key={format}>
              <td>{format}</td>
              <td className="muted">{looks}</td>
              <td style={{ overflowWrap: "anywhere" }}>
                <span className="muted">{how}</span> <code>{code}</code>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <p className="muted">
        A format is recognised by its content, also inside a gzip, zstd or zip file. A folder of many captures
        gives a table with a row for each. acdream is the retired C# client.
      </p>
    </section>
  );
}
