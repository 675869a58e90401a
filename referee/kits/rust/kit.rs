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

pub type Board = [[u8; 8]; 8];
pub type Move = (usize, usize);

/// The player's legal moves, each (row, col). With none, the player must pass.
pub fn legal_moves(board: &Board, player: u8) -> Vec<Move> {
    stop_if_due();
    let flips = |from: Move| DIRECTIONS.iter().any(|&way| captured(board, from, way, player) > 0);
    let squares = (0..64).map(|square| (square / 8, square % 8));
    squares.filter(|&(row, col)| board[row][col] == 0 && flips((row, col))).collect()
}

/// A new board, with the player's legal move made.
pub fn play(board: &Board, (row, col): Move, player: u8) -> Board {
    let mut after = *board;
    after[row][col] = player;
    for way in DIRECTIONS {
        for step in 1..=captured(board, (row, col), way, player) {
            after[(row as isize + step * way.0) as usize][(col as isize + step * way.1) as usize] = player;
        }
    }
    after
}

/// The player's discs; with 0, the empty squares.
pub fn count(board: &Board, player: u8) -> i32 {
    board.iter().flatten().filter(|&&disc| disc == player).count() as i32
}

/// How good the board is for `me`: corners, and having more moves than the opponent.
pub fn evaluate(board: &Board, me: u8) -> i32 {
    let corners = [board[0][0], board[0][7], board[7][0], board[7][7]];
    let worth = |player: u8| {
        let owned = corners.iter().filter(|&&disc| disc == player).count();
        (20 * owned + legal_moves(board, player).len()) as i32
    };
    worth(me) - worth(3 - me)
}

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

/// The game so far, with Black's move first. A pass is None.
pub fn moves() -> Vec<Option<Move>> {
    state().moves.clone()
}

/// The best move so far. If time runs out, this is played, and the search is unwound
/// when it next calls legal_moves, time_left or propose.
pub fn propose(best: Move) {
    stop_if_due();
    let mut state = state();
    if state.proposal.replace(best) != Some(best) {
        say("@propose", best, &state.figures);
    }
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

const DIRECTIONS: [(isize, isize); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

struct OutOfTime;

struct State {
    options: Vec<(String, String)>,
    seed: u64,
    moves: Vec<Option<Move>>,
    proposal: Option<Move>,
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
    moves: Vec::new(),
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

fn captured(board: &Board, (row, col): Move, way: (isize, isize), player: u8) -> isize {
    for step in 1.. {
        let (row, col) = (row as isize + step * way.0, col as isize + step * way.1);
        match board.get(row as usize).and_then(|discs| discs.get(col as usize)) {
            None | Some(0) => break,
            Some(&disc) if disc == player => return step - 1,
            Some(_) => {}
        }
    }
    0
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
        let pairs = words[6..].iter().filter_map(|word| word.split_once('='));
        self.options = pairs.map(|(key, value)| (decoded(key), decoded(value))).collect();
    }

    fn follow_game(&mut self, words: &[&str]) {
        (self.bank, self.share) = (seconds(words[1]), seconds(words[2]));
        let square = |name: &[u8]| ((name[1] - b'1') as usize, (name[0] - b'a') as usize);
        self.moves = words[3..].iter().map(|&name| (name != "pass").then(|| square(name.as_bytes()))).collect();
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

fn say(marker: &str, (row, col): Move, figures: &str) {
    println!("{marker} {row},{col}{figures}");
    io::stdout().flush().unwrap();
}

/// Speaks the line protocol. A closure may keep what it learns from move to move.
pub fn serve(mut find_best_move: impl FnMut(&Board, u8) -> Move) {
    panic::set_hook(Box::new(|cause| eprintln!("\nError: it {}", cause.to_string().replace('\n', " "))));
    IS_SEARCHING.with(|flag| flag.set(true));
    for line in io::stdin().lines() {
        let line = line.unwrap();
        let words: Vec<&str> = line.split(' ').collect();
        match words[0] {
            "start" => {
                state().start_game(&words);
                println!("@ready with-game keep-alive");
            }
            "game" => state().follow_game(&words),
            _ => {
                state().start_turn(seconds(words[1]));
                let mut board = Board::default();
                for (square, digit) in words[3].bytes().enumerate() {
                    board[square / 8][square % 8] = digit - b'0';
                }
                let search = AssertUnwindSafe(|| find_best_move(&board, words[2].parse().unwrap()));
                let best = match panic::catch_unwind(search) {
                    Ok(best) => best,
                    Err(cause) if cause.is::<OutOfTime>() => state().proposal.unwrap(),
                    Err(_) => process::exit(1),
                };
                say("@move", best, &state().figures);
            }
        }
    }
}
