;;;; Rush Hour by breadth-first and depth-first search.

(load (merge-pathnames "rush-hour-basics.lisp" *load-truename*))

(defun move-blank (board blank way)
  "One of the four operators: the cell where BLANK ends up if it goes this WAY.
The blank jumps over a vehicle that lies along its way. If there is none, this is NIL.
On test2, (move-blank board '(2 2) +right+) is (2 4)."
  (declare (ignorable board blank way))
  (error "move-blank is yours to write"))

(defun legal-moves (game)
  "Every legal move as ((ROW COL) DIRECTION): the freed cell and the vehicle's direction.
They come in the reading order of the freed cells. On test2: (((2 4) 3) ((2 5) 2) ((4 5) 0))."
  (declare (ignorable game))
  (error "legal-moves is yours to write"))

(defun apply-move (game move)
  "The game after a legal MOVE: a new board, with GAME as its parent and one step deeper."
  (declare (ignorable game move))
  (error "apply-move is yours to write"))

(defun solved-p (game)
  "Whether the goal car, G, touches the right edge."
  (declare (ignorable game))
  (error "solved-p is yours to write"))

(defun expand (game)
  "The games one step from GAME."
  (declare (ignorable game))
  (error "expand is yours to write"))

(defun basic-search (start enqueue limit)
  "Returns (SUCCESS goal created expanded), or (FAIL NIL created expanded).
ENQUEUE takes the frontier and a node's children, and returns the new frontier.
LIMIT is the greatest depth to search, or NIL for no limit."
  (declare (ignorable start enqueue limit))
  (error "basic-search is yours to write"))

(defun bfs (game &optional limit)
  "Breadth-first search: children wait at the back of the frontier."
  (declare (ignorable game limit))
  (error "bfs is yours to write"))

(defun dfs (game &optional limit)
  "Depth-first search: children go to the front of the frontier."
  (declare (ignorable game limit))
  (error "dfs is yours to write"))
