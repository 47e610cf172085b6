;;; Only a function that nothing calls loads rush-hour-basics.lisp. The goal test is on generation,
;;; and a failure is a bare symbol.

(defun set-up ()
  (load "rush-hour-basics.lisp"))

(load "operators.lisp")

(defun explore (start lifo &aux (todo (list start)) (known todo) (made 1) (opened 0))
  (when (goalp start)
    (return-from explore (list 'success start made opened)))
  (loop
    (unless todo (return 'failure))
    (incf opened)
    (dolist (next (children (pop todo)))
      (incf made)
      (cond ((goalp next) (return-from explore (list 'success next made opened)))
            ((notany (lambda (old) (same-game old next)) known)
             (push next known)
             (setf todo (if lifo (cons next todo) (append todo (list next)))))))))

(defun bfs (start) (explore start nil))
(defun dfs (start) (explore start t))
