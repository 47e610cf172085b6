;;;; Rush Hour by breadth-first and depth-first search.

(load (merge-pathnames "rush-hour-basics.lisp" *load-truename*))

(defun move-blank (board blank way)
  "One of the four operators: the cell where BLANK ends up if it goes this WAY.
The blank jumps over a vehicle that lies along its way. If there is none, this is NIL.
On test2, (move-blank board '(2 2) +right+) is (2 4)."
  (let* ((near (beside blank way))
         (vehicle (at board near)))
    ;; A vehicle that shows only one cell this way lies crosswise.
    (when (and (not (member vehicle '(nil :edge)))
               (eq vehicle (at board (beside near way))))
      (loop for far = near then (beside far way)
            while (eq vehicle (at board (beside far way)))
            finally (return far)))))

(defun legal-moves (game)
  "Every legal move as ((ROW COL) DIRECTION): the freed cell and the vehicle's direction.
They come in the reading order of the freed cells. On test2: (((2 4) 3) ((2 5) 2) ((4 5) 0))."
  (let ((board (game-board game))
        (moves '()))
    (dotimes (row (array-dimension board 0))
      (dotimes (col (array-dimension board 1))
        (unless (aref board row col)
          (dolist (way (list +up+ +right+ +down+ +left+))
            (let ((freed (move-blank board (list row col) way)))
              (when freed
                (push (list freed (opposite way)) moves)))))))
    (sort moves #'< :key (lambda (move) (apply #'array-row-major-index board (first move))))))

(defun apply-move (game move)
  "The game after a legal MOVE: a new board, with GAME as its parent and one step deeper."
  (destructuring-bind (freed direction) move
    (let* ((board (copy-board (game-board game)))
           (entered (loop for cell = freed then (beside cell direction)
                          while (at board cell)
                          finally (return cell))))
      (rotatef (aref board (first freed) (second freed))
               (aref board (first entered) (second entered)))
      (make-instance 'game :board board :parent game :depth (1+ (game-depth game))))))

(defun solved-p (game)
  "Whether the goal car, G, touches the right edge."
  (let ((board (game-board game)))
    (loop for row below (array-dimension board 0)
          thereis (eq 'g (aref board row (1- (array-dimension board 1)))))))

(defun expand (game)
  "The games one step from GAME."
  (mapcar (lambda (move) (apply-move game move)) (legal-moves game)))

(defun basic-search (start enqueue limit)
  "Returns (SUCCESS goal created expanded), or (FAIL NIL created expanded).
ENQUEUE takes the frontier and a node's children, and returns the new frontier.
LIMIT is the greatest depth to search, or NIL for no limit."
  (let ((frontier (list start))
        (closed (make-hash-table :test #'equal))
        (created 1)
        (expanded 0))
    (loop while frontier
          do (let* ((game (pop frontier))
                    (key (board-key (game-board game)))
                    (earlier (gethash key closed)))
               (cond ((solved-p game)
                      (return (list 'success game created expanded)))
                     ((and limit (>= (game-depth game) limit)))
                     ;; Under a limit, a board that is now less deep may reach further.
                     ((or (null earlier) (and limit (< (game-depth game) earlier)))
                      (setf (gethash key closed) (game-depth game))
                      (let ((children (expand game)))
                        (incf expanded)
                        (incf created (length children))
                        (setf frontier (funcall enqueue frontier children))))))
          finally (return (list 'fail nil created expanded)))))

(defun bfs (game &optional limit)
  "Breadth-first search: children wait at the back of the frontier."
  (basic-search game #'nconc limit))

(defun dfs (game &optional limit)
  "Depth-first search: children go to the front of the frontier."
  (basic-search game (lambda (frontier children) (nconc children frontier)) limit))
