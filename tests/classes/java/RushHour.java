import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;

/** Both searches count goal tests, and ids keeps a table of depths for each round. */
public class RushHour {
    static int tests = 0;

    static boolean isGoal(Node node) {
        tests++;
        return node.cells.get(17).equals("g");
    }

    static Node bfs(Node root) {
        Queue<Node> queue = new ArrayDeque<>(List.of(root));
        Set<List<String>> seen = new HashSet<>(Set.of(root.cells));
        while (!isGoal(queue.element())) {
            for (Node child : queue.remove().children()) {
                if (seen.add(child.cells)) queue.add(child);
            }
        }
        return queue.element();
    }

    static Node dls(Node node, int left, Map<List<String>, Integer> table) {
        if (table.getOrDefault(node.cells, -1) >= left) return null;
        table.put(node.cells, left);
        if (isGoal(node)) return node;
        for (Node child : node.children()) {
            Node goal = dls(child, left - 1, table);
            if (goal != null) return goal;
        }
        return null;
    }

    public static void main(String[] args) throws Exception {
        List<String> words = List.of(Files.readString(Path.of(args[0])).trim().split("\\s+"));
        Node root = new Node(words.subList(2, words.size()), "");
        Node goal = args[1].equals("bfs") ? bfs(root) : null;
        for (int limit = 0; goal == null && limit <= Integer.parseInt(args[2]); limit++) {
            goal = dls(root, limit, new HashMap<>());
        }
        System.out.println("[[" + goal.path + "[\"exit\"]], " + tests + "]");
    }
}
