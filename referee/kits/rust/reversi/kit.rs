// For a bot in Reversi's form, these take the place of the regions of ../kit.rs, in order.

// region: Reversi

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

/// How good the board is for `me` in the ordinary game: corners, and having more moves.
pub fn evaluate(board: &Board, me: u8) -> i32 {
    let corners = [board[0][0], board[0][7], board[7][0], board[7][7]];
    let worth = |player: u8| {
        let owned = corners.iter().filter(|&&disc| disc == player).count();
        (20 * owned + legal_moves(board, player).len()) as i32
    };
    worth(me) - worth(3 - me)
}

/// The game so far, with Black's move first. A pass is None.
pub fn moves() -> Vec<Option<Move>> {
    MOVES.lock().unwrap().clone()
}

/// The best move so far. If time runs out, this is played, and the search is unwound
/// when it next calls legal_moves, time_left or propose.
pub fn propose(best: Move) {
    propose_word(encoded(best));
}

// endregion

// region: Reversi

const DIRECTIONS: [(isize, isize); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

static MOVES: Mutex<Vec<Option<Move>>> = Mutex::new(Vec::new());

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

fn encoded((row, col): Move) -> String {
    format!("{row},{col}")
}

/// Speaks the line protocol. A closure may keep what it learns from move to move.
pub fn serve(mut find_best_move: impl FnMut(&Board, u8) -> Move) {
    converse("@ready with-game keep-alive", |words| {
        if words[0] == "game" {
            let square = |name: &[u8]| ((name[1] - b'1') as usize, (name[0] - b'a') as usize);
            let moves = words[3..].iter().map(|&name| (name != "pass").then(|| square(name.as_bytes())));
            *MOVES.lock().unwrap() = moves.collect();
        }
        (words[0] == "turn").then(|| {
            let mut board = Board::default();
            for (square, digit) in words[3].bytes().enumerate() {
                board[square / 8][square % 8] = digit - b'0';
            }
            encoded(find_best_move(&board, words[2].parse().unwrap()))
        })
    });
}

// endregion
