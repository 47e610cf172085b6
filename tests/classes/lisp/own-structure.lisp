;;; No starter: a structure for a node, and the moves vehicle by vehicle, the goal car's first.

(defstruct game board parent (depth 0))

(defun load-game (path)
  (with-open-file (s path)
    (read-line s)
    (let* ((height (read s)) (width (read s)))
      (make-game :board (make-array (list height width)
                                    :initial-contents
                                    (loop repeat height
                                          collect (loop repeat width collect (read s))))))))

(defun cells (game)
  (coerce (make-array 36 :displaced-to (game-board game)) 'list))

(defun shifted (game cells from to)
  (let ((board (make-array '(6 6))))
    (replace (make-array 36 :displaced-to board) cells)
    (rotatef (row-major-aref board from) (row-major-aref board to))
    (make-game :board board :parent game :depth (1+ (game-depth game)))))

(defun successors (game)
  (loop with cells = (cells game)
        for name in (sort (remove-duplicates (remove nil (copy-list cells))) #'string<)
        for head = (position name cells)
        for tail = (position name cells :from-end t)
        for gap = (if (< (- tail head) 6) 1 6)
        append (loop for (from to) in `((,head ,(+ tail gap)) (,tail ,(- head gap)))
                     when (and (<= 0 to 35)
                               (or (= gap 6) (= (floor to 6) (floor from 6)))
                               (null (nth to cells)))
                       collect (shifted game cells from to))))

(defun solve (game combine)
  (let ((closed (make-hash-table :test 'equal)) (fringe (list game)) (created 1))
    (loop for node = (pop fringe)
          for key = (and node (format nil "~{~a ~}" (cells node)))
          do (cond ((null node) (return (values 'fail nil created (hash-table-count closed))))
                   ((eq (aref (game-board node) 2 5) 'g)
                    (return (values 'success node created (hash-table-count closed))))
                   ((not (shiftf (gethash key closed) t))
                    (let ((new (successors node)))
                      (incf created (length new))
                      (setf fringe (funcall combine fringe new))))))))

(defun bfs (game) (solve game #'nconc))
(defun dfs (game) (solve game (lambda (old new) (nconc new old))))
