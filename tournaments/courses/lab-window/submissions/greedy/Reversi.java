import java.awt.*;
import java.awt.event.*;
import java.util.ArrayList;
import java.util.List;

/** Reversi against the computer. Run it with `java Reversi.java`. Your task is findBestMove. */
public class Reversi extends Panel {
    static final int EMPTY = 0, BLACK = 1, WHITE = -1, SIDE = 56;

    int[][] board = new int[8][8]; // board[x][y], where x is the column
    int computer = WHITE;
    Choice starter = new Choice();
    Label status = new Label();
    Canvas view = new Canvas() {
        public void paint(Graphics pen) {
            draw(pen);
        }
    };

    /** Turns as many discs as it can. */
    Point findBestMove() {
        Point best = null;
        int most = 0;
        for (Point move : legalMoves(board, computer)) {
            int turned = flips(board, move, computer).size();
            if (turned > most) {
                best = move;
                most = turned;
            }
        }
        status.setText("The computer turned " + most + ".");
        return best;
    }

    List<Point> legalMoves(int[][] position, int player) {
        List<Point> moves = new ArrayList<>();
        for (int square = 0; square < 64; square++) {
            Point move = new Point(square % 8, square / 8);
            if (!flips(position, move, player).isEmpty()) moves.add(move);
        }
        return moves;
    }

    List<Point> flips(int[][] position, Point move, int player) {
        List<Point> all = new ArrayList<>();
        for (int way = 0; way < 9 && position[move.x][move.y] == EMPTY; way++) {
            List<Point> line = new ArrayList<>();
            int dx = way % 3 - 1, dy = way / 3 - 1, x = move.x + dx, y = move.y + dy;
            for (; isOnBoard(x, y) && position[x][y] == -player; x += dx, y += dy) line.add(new Point(x, y));
            if (isOnBoard(x, y) && position[x][y] == player) all.addAll(line);
        }
        return all;
    }

    boolean isOnBoard(int x, int y) {
        return 0 <= x && x < 8 && 0 <= y && y < 8;
    }

    int[][] after(int[][] position, Point move, int player) {
        int[][] next = new int[8][];
        for (int x = 0; x < 8; x++) next[x] = position[x].clone();
        for (Point disc : flips(position, move, player)) next[disc.x][disc.y] = player;
        next[move.x][move.y] = player;
        return next;
    }

    public Reversi() {
        super(new BorderLayout());
        starter.add("You start");
        starter.add("The computer starts");
        Button newGame = new Button("New game");
        newGame.addActionListener(event -> startGame());
        Panel controls = new Panel();
        controls.add(starter);
        controls.add(newGame);
        view.setSize(8 * SIDE, 8 * SIDE);
        view.addMouseListener(new MouseAdapter() {
            public void mousePressed(MouseEvent click) {
                personPlays(new Point(click.getX() / SIDE, click.getY() / SIDE));
            }
        });
        add(controls, BorderLayout.NORTH);
        add(view, BorderLayout.CENTER);
        add(status, BorderLayout.SOUTH);
        startGame();
    }

    void startGame() {
        board = new int[8][8];
        board[3][4] = board[4][3] = BLACK;
        board[3][3] = board[4][4] = WHITE;
        computer = starter.getSelectedIndex() == 0 ? WHITE : BLACK;
        status.setText("Click a square.");
        if (computer == BLACK) computerPlays();
        view.repaint();
    }

    void personPlays(Point move) {
        if (!legalMoves(board, -computer).contains(move)) return;
        board = after(board, move, -computer);
        computerPlays();
        view.repaint();
    }

    void computerPlays() {
        while (!legalMoves(board, computer).isEmpty()) {
            board = after(board, findBestMove(), computer);
            if (!legalMoves(board, -computer).isEmpty()) return;
        }
        if (legalMoves(board, -computer).isEmpty()) {
            int lead = 0;
            for (int[] column : board) for (int disc : column) lead += disc * computer;
            status.setText(lead == 0 ? "A draw." : lead > 0 ? "The computer wins." : "You win.");
        }
    }

    void draw(Graphics pen) {
        for (int square = 0; square < 64; square++) {
            int x = square % 8, y = square / 8;
            pen.setColor(new Color(0x2e7d4f));
            pen.fillRect(x * SIDE + 1, y * SIDE + 1, SIDE - 2, SIDE - 2);
            pen.setColor(board[x][y] == BLACK ? Color.BLACK : Color.WHITE);
            if (board[x][y] != EMPTY) pen.fillOval(x * SIDE + 6, y * SIDE + 6, SIDE - 12, SIDE - 12);
        }
    }

    public static void main(String[] arguments) {
        Frame window = new Frame("Reversi");
        window.add(new Reversi());
        window.addWindowListener(new WindowAdapter() {
            public void windowClosing(WindowEvent event) {
                window.dispose();
            }
        });
        window.pack();
        window.setResizable(false);
        window.setVisible(true);
    }
}
