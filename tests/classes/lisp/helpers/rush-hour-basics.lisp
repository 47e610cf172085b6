;;; A starter with the names and the habits of the course's: globals for the size, a default
;;; depth limit, and a LOAD-GAME that sets a variable named by the file's first word.

(defconstant goal 'g)
(defvar maxx 0)
(defvar maxy 0)
(defvar depth-limit 20)
(defvar *debug* t)

(defclass game ()
  ((name :initarg :name :accessor game-name)
   (depth :initarg :depth :accessor game-depth :initform 0)
   (parent :initarg :parent :accessor game-parent :initform nil)
   (board :initarg :board :accessor game-board :initform nil)))

(defun empty (board x y)
  (and (< -1 x maxx) (< -1 y maxy) (null (aref board x y))))

(defun copy-array (old)
  (loop with new = (make-array (array-dimensions old))
        for i below (array-total-size old)
        do (setf (row-major-aref new i) (row-major-aref old i))
        finally (return new)))

(defun array-equal (one other)
  (and (equal (array-dimensions one) (array-dimensions other))
       (loop for x below (array-dimension one 0)
             always (loop for y below (array-dimension one 1)
                          always (eq (aref one x y) (aref other x y))))))

(defun load-game (file)
  (with-open-file (stream file)
    (let ((name (read stream)))
      (setf maxx (read stream) maxy (read stream))
      (let ((rows (loop repeat maxx
                        collect (read-from-string (format nil "(~a)" (read-line stream))))))
        (set name (make-instance 'game
                                 :name name
                                 :board (make-array (list maxx maxy) :initial-contents rows)))))))

(defmethod print-object ((game game) stream)
  (format stream "Game ~a~%~a~%" (game-name game) (game-board game)))
