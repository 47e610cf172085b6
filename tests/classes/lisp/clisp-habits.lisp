;;; What CLISP lets pass: globals that are never declared, a function called DEBUG, a constant
;;; list that is defined twice, debug prints, and test calls left at the end.

(load "rush-hour-basics.lisp")
(load "operators.lisp")

(defconstant results '(success fail))
(defconstant results '(success fail))
(setq verbose t)

(defun debug (node)
  (if verbose (format *DEBUG* "expanding ~s~%" node)))

(defun basic-search (game front)
  (setq nodes (list game))
  (setq visited (list game))
  (setq count 0)
  (loop while nodes
        do (setq node (pop nodes))
           (setq count (+ count 1))
           (if (goalp node)
               (return-from basic-search (list (car results) node (length visited) count)))
           (debug node)
           (setq list (set-difference (children node) visited :test 'same-game))
           (setq visited (append list visited))
           (setq nodes (if front (append list nodes) (append nodes list))))
  (list (cadr results) nil (length visited) count))

(defun bfs (game) (basic-search game nil))
(defun dfs (game) (basic-search game t))

(load-game "test2")
(print (bfs test2))
(print (dfs (load-game "test1")))
