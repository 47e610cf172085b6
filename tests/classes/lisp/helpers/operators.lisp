;;; The operators on a blank square, for hand-ins that differ only in their searches.

(defun slide (board x y dx dy)
  (flet ((cell (n)
           (let ((i (+ x (* n dx))) (j (+ y (* n dy))))
             (and (array-in-bounds-p board i j) (aref board i j)))))
    (when (and (cell 1) (eq (cell 1) (cell 2)))
      (let ((n (if (eq (cell 1) (cell 3)) 3 2))
            (new (copy-array board)))
        (rotatef (aref new x y) (aref new (+ x (* n dx)) (+ y (* n dy))))
        (list new)))))

(defun children (node)
  (let ((board (game-board node)))
    (loop for i below (* maxx maxy)
          for (x y) = (multiple-value-list (floor i maxy))
          when (empty board x y)
            nconc (loop for new in (mapcan (lambda (dx dy) (slide board x y dx dy))
                                           '(0 0 1 -1) '(1 -1 0 0))
                        collect (make-instance 'game :name (gensym) :board new :parent node
                                                     :depth (1+ (game-depth node)))))))

(defun goalp (node)
  (eq goal (aref (game-board node) 2 (1- maxy))))

(defun same-game (a b)
  (array-equal (game-board a) (game-board b)))
