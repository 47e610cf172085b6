;;; No starter, and names of its own: a node has a GRID of nested lists and a PREVIOUS node.

(defclass node ()
  ((grid :initarg :grid :reader grid)
   (previous :initarg :previous :initform nil :reader previous)))

(defun load-game (file)
  (with-open-file (in file)
    (destructuring-bind (rows cols) (cdr (list (read in) (read in) (read in)))
      (make-instance 'node :grid (loop repeat rows collect (loop repeat cols collect (read in)))))))

(defun transpose (rows) (apply #'mapcar #'list rows))

(defun pushes (line)
  "Each way to push a vehicle of LINE toward its start."
  (loop for (gap a b c) on line
        for i from 0
        when (and (null gap) a (eq a b))
          collect (let ((new (copy-list line)))
                    (rotatef (nth i new) (nth (+ i (if (eq a c) 3 2)) new))
                    new)))

(defun sideways (rows)
  (loop for row in rows
        for i from 0
        append (loop for new in (append (pushes row) (mapcar #'reverse (pushes (reverse row))))
                     collect (append (subseq rows 0 i) (list new) (nthcdr (1+ i) rows)))))

(defun neighbours (rows)
  (append (mapcar #'transpose (sideways (transpose rows))) (sideways rows)))

(defun hunt (waiting seen depth-first expanded)
  (loop while waiting do
    (let* ((node (pop waiting))
           (fresh (remove-if (lambda (g) (member g seen :test #'equal)) (neighbours (grid node))))
           (nodes (mapcar (lambda (g) (make-instance 'node :grid g :previous node)) fresh)))
      (when (equal '(g) (last (third (grid node))))
        (return-from hunt (list 'success node (length seen) expanded)))
      (incf expanded)
      (setf seen (append fresh seen)
            waiting (if depth-first (append nodes waiting) (append waiting nodes)))))
  (list 'fail nil (length seen) expanded))

(defun bfs (game) (hunt (list game) (list (grid game)) nil 0))
(defun dfs (game) (hunt (list game) (list (grid game)) t 0))
