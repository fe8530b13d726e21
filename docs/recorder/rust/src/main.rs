//! A toy client: a drudge walks to one waypoint. `cargo run -- OUT.jsonl nan` ends the walk at a NaN.

mod event_log;

use event_log::{Arm, Event, EventLog, Place};

const PLAYER: u32 = 0x5000_0001;
const DRUDGE: u32 = 0x8000_0002;

fn at(x: f32) -> Place {
    Place { cell_id: 0xA9B4_0001, origin: [x, 12.3, 94.0] }
}

fn main() -> std::io::Result<()> {
    let mut args = std::env::args().skip(1);
    let mut log = EventLog::open(args.next().unwrap_or("client.jsonl".into()), Some(30.0))?;
    let guid = DRUDGE;

    log.write(Event::Player { guid: PLAYER })?;
    log.write(Event::Body { guid: PLAYER, place: at(2.0), cause: "create", contact: true })?;
    log.write(Event::Identity { guid, name: "Drudge Skulker" })?;
    log.write(Event::Body { guid, place: at(10.0), cause: "create", contact: true })?;

    log.begin_frame(1)?;
    log.write(Event::Position { guid, place: at(12.0), grounded: true })?;
    log.write(Event::Route {
        guid,
        arm: Arm::NearInterpolate,
        teleport_advanced: false,
        has_cell: true,
        body_contact: true,
        player_distance: Some(10.0),
        body_to_target: 2.0,
    })?;
    log.write(Event::Queue { guid, depth: 1, waypoints: &[at(12.0)] })?;
    log.write(Event::Leash { guid, armed: true, anchor: at(10.0), start: 10.0, max: 50.0, offset: 0.0 })?;

    let stride = [0.125, 0.0, 0.0];
    for tick in 1..=16 {
        log.begin_frame(1 + tick)?;
        log.write(Event::Step { guid, wanted: stride, braked: stride, contact: true })?;
        log.write(Event::Body { guid, place: at(10.0 + tick as f32 * stride[0]), cause: "tick", contact: true })?;
    }
    log.write(Event::Queue { guid, depth: 0, waypoints: &[] })?;

    if args.next().as_deref() == Some("nan") {
        log.begin_frame(18)?;
        log.write(Event::Body { guid, place: at(f32::NAN), cause: "tick", contact: true })?;
    }
    Ok(())
}
