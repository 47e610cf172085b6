import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

class Node {
    final List<String> cells;
    final String path;

    Node(List<String> cells, String path) {
        this.cells = cells;
        this.path = path;
    }

    String get(int row, int col) {
        return row < 0 || row > 5 || col < 0 || col > 5 ? "" : cells.get(row * 6 + col);
    }

    List<Node> children() {
        int[] down = {-1, 0, 1, 0}, right = {0, 1, 0, -1};
        List<Node> children = new ArrayList<>();
        for (int i = 0; i < 36 * 4; i++) {
            int row = i / 24, col = i / 4 % 6, way = i % 4;
            String name = get(row, col);
            int size = Collections.frequency(cells, name);
            int r = row + size * down[way], c = col + size * right[way];
            if (get(r, c).equals("0") && get(r - down[way], c - right[way]).equals(name)) {
                List<String> next = new ArrayList<>(cells);
                Collections.swap(next, i / 4, r * 6 + c);
                children.add(new Node(next, path + "[[" + row + "," + col + "]," + way + "],"));
            }
        }
        return children;
    }
}
