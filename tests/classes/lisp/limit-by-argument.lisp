;;; A small default limit that must be a number, multiple values, and the last move first.

(load "rush-hour-basics")
(load "operators")

(defun general-search (root merge limit)
  (do ((fringe (list root))
       (closed '())
       (created 0))
      ((endp fringe) (values 'fail nil created (length closed)))
    (let ((node (pop fringe)))
      (when (goalp node)
        (return (values 'success node created (length closed))))
      (unless (or (>= (game-depth node) limit) (find node closed :test #'same-game))
        (push node closed)
        (let ((new (reverse (children node))))
          (incf created (length new))
          (setq fringe (funcall merge new fringe)))))))

(defun bfs (game &optional (limit 5))
  (general-search game (lambda (new old) (append old new)) limit))

(defun dfs (game &optional (limit 5))
  (general-search game #'append limit))
