;;; The assignment's design to the letter: four operators, OPEN and CLOSED lists, DEPTH-LIMIT.

(load "rush-hour-basics.lisp")

(defun vehicle-at (board x y)
  (if (and (>= x 0) (>= y 0) (< x MAXX) (< y MAXY)) (aref board x y) nil))

(defun look (board x y dx dy)
  (let ((v (vehicle-at board (+ x dx) (+ y dy))))
    (cond ((not (empty board x y)) (values nil nil))
          ((or (null v) (not (eq v (vehicle-at board (+ x dx dx) (+ y dy dy))))) (values nil nil))
          ((eq v (vehicle-at board (+ x dx dx dx) (+ y dy dy dy)))
           (values v (list (+ x dx dx dx) (+ y dy dy dy))))
          (t (values v (list (+ x dx dx) (+ y dy dy)))))))

(defun move-up (board x y) (look board x y -1 0))
(defun move-down (board x y) (look board x y 1 0))
(defun move-right (board x y) (look board x y 0 1))
(defun move-left (board x y) (look board x y 0 -1))

(defun legal-moves (game)
  (let ((moves nil))
    (loop for x from 0 to (- MAXX 1) do
      (loop for y from 0 to (- MAXY 1) do
        (loop for op in '(move-up move-down move-right move-left) do
          (multiple-value-bind (v freed) (funcall op (game-board game) x y)
            (if v (setf moves (append moves (list (list (list x y) v freed)))))))))
    moves))

(defun apply-move (game move)
  (let ((board (copy-array (game-board game))))
    (setf (aref board (first (first move)) (second (first move))) (second move))
    (setf (aref board (first (third move)) (second (third move))) nil)
    (make-instance 'game :name (gensym) :board board :parent game
                         :depth (+ (game-depth game) 1))))

(defun expand (game)
  (loop for move in (legal-moves game) collect (apply-move game move)))

(defun check-repeated (node nodes)
  (loop for other in nodes thereis (array-equal (game-board node) (game-board other))))

(defun basic-search (start q-fn &key (limit DEPTH-LIMIT))
  (let ((open-list (list start)) (closed nil) (created 1) (expanded 0))
    (loop
      (if (null open-list) (return (list 'FAIL nil created expanded)))
      (let ((node (pop open-list)))
        (if (eq (aref (game-board node) 2 (- MAXY 1)) GOAL)
            (return (list 'SUCCESS node created expanded)))
        (push node closed)
        (when (or (null limit) (< (game-depth node) limit))
          (let ((new (expand node)))
            (incf expanded)
            (incf created (length new))
            (setf new (remove-if (lambda (n) (check-repeated n (append closed open-list))) new))
            (setf open-list (funcall q-fn open-list new))))))))

(defun q-bfs (old new) (append old new))
(defun q-dfs (old new) (append new old))
(defun bfs (game) (basic-search game #'q-bfs))
(defun dfs (game) (basic-search game #'q-dfs))
