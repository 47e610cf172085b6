;;;; Loading and printing for Rush Hour. Your own code goes in hw2.lisp.

(defconstant +up+ 0)
(defconstant +right+ 1)
(defconstant +down+ 2)
(defconstant +left+ 3)

(defclass game ()
  ((name :initarg :name :initform (gensym) :accessor game-name)
   (board :initarg :board :accessor game-board
          :documentation "An array by row and column of vehicles' names, with NIL for a blank.")
   (parent :initarg :parent :initform nil :accessor game-parent
           :documentation "The game one step earlier, or NIL at the start.")
   (depth :initarg :depth :initform 0 :accessor game-depth
          :documentation "The number of steps from the start."))
  (:documentation "A node of the search tree."))

(defun load-game (file)
  "Reads a name, the numbers of rows and columns, and then the cells."
  (with-open-file (in file)
    (let* ((*read-eval* nil)
           (name (read in))
           (board (make-array (list (read in) (read in)))))
      (dotimes (index (array-total-size board))
        (setf (row-major-aref board index) (read in)))
      (make-instance 'game :name name :board board))))

(defun at (board cell)
  "What is in CELL, a list (ROW COL): a vehicle's name, NIL, or :EDGE off the board."
  (if (apply #'array-in-bounds-p board cell)
      (apply #'aref board cell)
      :edge))

(defun beside (cell direction)
  "The next cell in DIRECTION."
  (mapcar #'+ cell (nth direction '((-1 0) (0 1) (1 0) (0 -1)))))

(defun opposite (direction)
  "The direction that undoes DIRECTION."
  (mod (+ direction 2) 4))

(defun copy-board (board)
  "A board with the same cells, which can be changed without changing BOARD."
  (let ((copy (make-array (array-dimensions board))))
    (dotimes (index (array-total-size board) copy)
      (setf (row-major-aref copy index) (row-major-aref board index)))))

(defun board-key (board)
  "A string that only equal boards share, to use as the key of an EQUAL hash table."
  (with-output-to-string (key)
    (dotimes (index (array-total-size board))
      (write-string (symbol-name (row-major-aref board index)) key)
      (write-char #\Space key))))

(defun print-board (board &optional (stream t))
  "Prints BOARD with a dot for each blank."
  (dotimes (row (array-dimension board 0))
    (dotimes (col (array-dimension board 1))
      (format stream "~(~4@a~)" (or (aref board row col) ".")))
    (format stream "~%")))

(defun print-path (game &optional (stream t))
  "Prints each board from the start to GAME."
  (when game
    (print-path (game-parent game) stream)
    (format stream "~%Step ~d~%" (game-depth game))
    (print-board (game-board game) stream)))

(defun print-search-info (answer &optional (stream t))
  "Prints what BFS or DFS returned."
  (destructuring-bind (status goal created expanded) answer
    (format stream "~a: ~d created, ~d expanded~%" status created expanded)
    (print-path goal stream)))
