//! Helpers for your bot, and its link to the referee. You need not change it or hand it in.
#![allow(dead_code)]

use std::cell::Cell;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::panic::{self, AssertUnwindSafe};
use std::str::FromStr;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, SystemTime, UNIX_EPOCH};
use std::{env, process, thread};

// region: any game

/// What a bot is given: `fn find_best_move(turn: &kit::Turn) -> String`.
#[derive(Clone, Default)]
pub struct Turn {
    pub game: String,
    /// Your colour.
    pub me: String,
    /// 0 for the colour that moves first, and 1 for the other.
    pub seat: usize,
    /// Return one of these. There is always one.
    pub legal_moves: Vec<String>,
    /// The game so far, with any forced "pass" and events of chance.
    pub moves: Vec<String>,
    data: std::collections::HashMap<String, String>,
}

impl Turn {
    /// The game's data, by a path, as a number or a String: `turn.get::<i32>("position.pits[3]")`.
    /// True is 1, and false is 0. Nothing (null) is 0, or "". The items of a map are its keys.
    /// A path that is not there panics, and has() asks first.
    /// This is slow for a search, so copy what you need.
    #[track_caller]
    pub fn get<T: FromStr>(&self, path: &str) -> T {
        let text = match self.data.get(path) {
            Some(text) => text,
            None => panic!("the game's data has no {path}"),
        };
        match text.parse().or_else(|error| if text.is_empty() { "0".parse() } else { Err(error) }) {
            Ok(value) => value,
            Err(_) => panic!("{path} is {text:?}, which is no {}", std::any::type_name::<T>()),
        }
    }

    #[track_caller]
    pub fn length(&self, path: &str) -> usize {
        self.get(path)
    }

    #[track_caller]
    pub fn list<T: FromStr>(&self, path: &str) -> Vec<T> {
        let mut items = Vec::new();
        for index in 0..self.length(path) {
            items.push(self.get(&format!("{path}[{index}]")));
        }
        items
    }

    pub fn has(&self, path: &str) -> bool {
        self.data.contains_key(path)
    }
}

/// The best move so far. If time runs out, this is played, and the search is unwound
/// when it next calls time_left or propose.
pub fn propose(best: &str) {
    propose_word(encoded(best));
}

// endregion

/// Seconds left for this move, by the referee's clock. Keep 0.05 in hand.
pub fn time_left() -> f64 {
    stop_if_due();
    state().seconds_left()
}

/// Seconds left in the bank, if the contest has one. It is drawn on once time_left() is 0.
pub fn bank_left() -> f64 {
    let drawn = time_left().min(0.0);
    (state().bank + drawn).max(0.0)
}

/// Search figures, stored with this move and shown live.
pub fn report(depth: u32, nodes: u64, score: f64) {
    state().figures = format!(" depth={depth} nodes={nodes} score={score}");
}

/// An option of the entry, such as "depth", as the type of `otherwise`: a number or a String.
pub fn option<T: FromStr>(name: &str, otherwise: T) -> T {
    let found = state().options.iter().find(|(key, _)| key == name).cloned();
    match found {
        Some((_, text)) => text.parse().unwrap_or_else(|_| panic!("the option {name} cannot be {text:?}")),
        None => otherwise,
    }
}

/// A number below `limit`. It is seeded for each game, so that a game can be repeated.
pub fn random(limit: usize) -> usize {
    let mut state = state();
    state.seed = state.seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
    (state.seed >> 32) as usize % limit
}

// The rest is the kit's own.

struct OutOfTime;

struct State {
    options: Vec<(String, String)>,
    seed: u64,
    proposal: Option<String>,
    figures: String,
    allowed: f64,
    bank: f64,
    share: f64,
    turn: f64,
    deadline: f64,
    read_at: f64,
}

static STATE: Mutex<State> = Mutex::new(State {
    options: Vec::new(),
    seed: 0,
    proposal: None,
    figures: String::new(),
    allowed: f64::INFINITY,
    bank: 0.0,
    share: 0.0,
    turn: 0.0,
    deadline: f64::INFINITY,
    read_at: 0.0,
});

thread_local!(static IS_SEARCHING: Cell<bool> = Cell::new(false));

fn state() -> MutexGuard<'static, State> {
    STATE.lock().unwrap()
}

fn now() -> f64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs_f64()
}

/// The referee keeps its clock in a file: the turn, the deadline, and when it wrote them.
fn read_clock() -> Option<[f64; 3]> {
    static FILE: Mutex<Option<File>> = Mutex::new(None); // opening it is slow in the sandbox
    let mut kept = FILE.lock().ok()?;
    if kept.is_none() {
        *kept = File::open(env::var_os("REFEREE_CLOCK")?).ok();
    }
    let (file, mut bytes) = (kept.as_mut()?, [0; 24]);
    file.rewind().and_then(|_| file.read_exact(&mut bytes)).ok()?;
    Some([0, 8, 16].map(|at| f64::from_le_bytes(bytes[at..at + 8].try_into().unwrap())))
}

impl State {
    fn seconds_left(&mut self) -> f64 {
        let mut time = now();
        while self.allowed.is_finite() && (time - self.read_at).abs() > 0.001 {
            match read_clock() {
                None => break,
                Some([turn, ..]) if turn != self.turn => return -self.allowed - self.bank,
                Some([_, deadline, written_at]) if time - written_at < 0.25 => {
                    (self.deadline, self.read_at) = (deadline, time);
                }
                Some(_) => {
                    // The machine was paused, and the referee is about to excuse that.
                    thread::sleep(Duration::from_millis(1));
                    time = now();
                }
            }
        }
        self.deadline - time
    }

    fn start_game(&mut self, words: &[&str]) {
        self.seed = words[4].parse().unwrap();
        self.options = pairs_in(&words[6..]);
    }

    fn start_turn(&mut self, allowed: f64) {
        self.allowed = if allowed < 0.0 { f64::INFINITY } else { allowed };
        (self.deadline, self.read_at) = (now() + self.allowed, 0.0);
        self.turn = read_clock().map_or(0.0, |clock| clock[0]);
        self.proposal = None;
        self.figures.clear();
    }
}

fn stop_if_due() {
    if IS_SEARCHING.with(Cell::get) && !thread::panicking() {
        let mut state = state();
        if state.proposal.is_some() && state.seconds_left() + state.share <= 0.0 {
            drop(state);
            panic::resume_unwind(Box::new(OutOfTime));
        }
    }
}

fn seconds(milliseconds: &str) -> f64 {
    milliseconds.parse::<f64>().unwrap() / 1000.0
}

fn decoded(text: &str) -> String {
    let mut parts = text.split('%');
    let mut bytes = parts.next().unwrap().as_bytes().to_vec();
    for part in parts {
        bytes.push(u8::from_str_radix(&part[..2], 16).unwrap());
        bytes.extend(part[2..].bytes());
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

fn pairs_in<T: FromIterator<(String, String)>>(words: &[&str]) -> T {
    let pairs = words.iter().filter_map(|word| word.split_once('='));
    pairs.map(|(key, value)| (decoded(key), decoded(value))).collect()
}

fn say(marker: &str, word: &str, figures: &str) {
    println!("{marker} {word}{figures}");
    io::stdout().flush().unwrap();
}

fn propose_word(word: String) {
    stop_if_due();
    let mut state = state();
    if state.proposal.as_ref() != Some(&word) {
        say("@propose", &word, &state.figures);
        state.proposal = Some(word);
    }
}

/// `hear` is given every line, and answers a turn.
fn converse(ready: &str, mut hear: impl FnMut(&[&str]) -> Option<String>) {
    panic::set_hook(Box::new(|cause| eprintln!("\nError: it {}", cause.to_string().replace('\n', " "))));
    IS_SEARCHING.with(|flag| flag.set(true));
    for line in io::stdin().lines() {
        let line = line.unwrap();
        let words: Vec<&str> = line.split(' ').collect();
        match words[0] {
            "start" => {
                state().start_game(&words);
                println!("{ready}");
            }
            "game" => {
                let mut state = state();
                (state.bank, state.share) = (seconds(words[1]), seconds(words[2]));
            }
            "turn" => state().start_turn(seconds(words[1])),
            _ => {}
        }
        let answer = match panic::catch_unwind(AssertUnwindSafe(|| hear(&words))) {
            Ok(answer) => answer,
            Err(cause) if cause.is::<OutOfTime>() => state().proposal.clone(),
            Err(_) => process::exit(1),
        };
        if let Some(word) = answer {
            say("@move", &word, &state().figures);
        }
    }
}

// region: any game

fn encoded(text: &str) -> String {
    let is_plain = |letter: char| letter > ' ' && !"%=@".contains(letter);
    text.chars().map(|c| if is_plain(c) { c.to_string() } else { format!("%{:02X}", c as u8) }).collect()
}

/// Speaks the line protocol. A closure may keep what it learns from move to move.
pub fn serve(mut find_best_move: impl FnMut(&Turn) -> String) {
    let mut turn = Turn::default();
    converse("@ready any-game keep-alive", |words| {
        let moves = words.iter().skip(3).map(|word| decoded(word));
        match words[0] {
            "start" => turn = Turn { game: decoded(words[1]), me: decoded(words[2]), ..Turn::default() },
            "game" => turn.moves.extend(moves),
            "data" => turn.data = pairs_in(&words[1..]),
            _ => {
                (turn.seat, turn.legal_moves) = (words[2].parse().unwrap(), moves.collect());
                return Some(encoded(&find_best_move(&turn)));
            }
        }
        None
    });
}

// endregion
