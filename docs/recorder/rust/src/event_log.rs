//! Writes a Dreamscope event log. Add a variant or a field for anything else in `event-log.schema.json`.

use serde::Serialize;
use std::fs::{File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::Path;

/// A cell, and an origin from the south-west corner of its landblock.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Place {
    pub cell_id: u32,
    /// From glam, `origin.to_array()`.
    pub origin: [f32; 3],
}

/// The names of OpenAC's `RemotePositionRoute`, and the snap of a body that is off the ground.
#[allow(dead_code)]
#[derive(Clone, Copy, Debug, Serialize)]
pub enum Arm {
    Teleport,
    FarSnap,
    NearInterpolate,
    AirborneNoOperation,
    AirborneSnap,
}

#[derive(Debug, Serialize)]
#[serde(tag = "type")]
pub enum Event<'a> {
    Player { guid: u32 },
    Identity { guid: u32, name: &'a str },
    /// A position packet that passed the timestamp gate. Log it before its route.
    Position { guid: u32, place: Place, grounded: bool },
    /// The arm that took the packet, and the inputs that chose it.
    Route {
        guid: u32,
        arm: Arm,
        teleport_advanced: bool,
        has_cell: bool,
        body_contact: bool,
        player_distance: Option<f32>,
        body_to_target: f32,
    },
    Queue { guid: u32, depth: usize, waypoints: &'a [Place] },
    Leash { guid: u32, armed: bool, anchor: Place, start: f32, max: f32, offset: f32 },
    /// One tick's step before and after the leash. Log it before its body.
    Step { guid: u32, wanted: [f32; 3], braked: [f32; 3], contact: bool },
    /// The cause is "create", "tick", or "packet" for a snap or placement.
    Body { guid: u32, place: Place, cause: &'a str, contact: bool },
}

#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    event: Event<'a>,
    frame: u64,
}

pub struct EventLog {
    file: BufWriter<File>,
    frame: u64,
}

impl EventLog {
    /// Appends, so the header of a second run marks a restart.
    pub fn open(path: impl AsRef<Path>, frame_rate: Option<f64>) -> io::Result<Self> {
        let mut file = BufWriter::new(OpenOptions::new().create(true).append(true).open(path)?);
        let header = serde_json::json!({ "format": "dreamscope-event-log", "version": 1, "frame_rate": frame_rate });
        writeln!(file, "{header}")?;
        Ok(Self { file, frame: 0 })
    }

    /// Flushes the frame before, so a crash loses one frame and a follower sees each at once.
    pub fn begin_frame(&mut self, frame: u64) -> io::Result<()> {
        self.frame = frame;
        self.file.flush()
    }

    pub fn write(&mut self, event: Event) -> io::Result<()> {
        serde_json::to_writer(&mut self.file, &Line { event, frame: self.frame })?;
        self.file.write_all(b"\n")
    }
}
