public final class Square {
    public final int row, col;

    public Square(int row, int col) {
        this.row = row;
        this.col = col;
    }
}
