;;;; Records the calls of a hand-in's functions, as model/trace.rs describes. It judges nothing.

;; A copy goes no deeper and no wider than this, and has no more containers.
(defconstant +depth+ 7)
(defconstant +width+ 64)
(defconstant +containers+ 600)
(defconstant +room+ 14000 "The calls and values that fit in a reply.")
(defconstant +patience+ 300000 "The program is stopped after this many calls and returns.")
(defconstant +tick+ 20000 "A tenth of a second of CPU time counts as this many.")
(defconstant +varied+ 12 "A function that has had this many small arguments asks about cells.")

(declaim (ftype function pass-time reply))

(defun empty-vector () (make-array 0 :adjustable t :fill-pointer 0))

;;; Values, which are copied without running any of the hand-in's code

(defvar *values* (empty-vector))
(defvar *numbers* (make-hash-table :test #'equal) "The place of each of *VALUES*.")
(defvar *symbols* (make-hash-table :test #'eq) "The same for symbols, which fill every board.")
(defvar *size* 0 "The room that is taken by other things than calls.")
(defvar *containers* 0 "How many more the copy that is being made may have.")

(defun value-number (datum &optional (key datum))
  (or (gethash key *numbers*)
      (progn (incf *size* (if (typep datum 'sequence) (1+ (floor (length datum) 8)) 1))
             (setf (gethash key *numbers*) (vector-push-extend datum *values*)))))

(defun text-number (text)
  (value-number (string-downcase (subseq text 0 (min 200 (length text))))))

(defun whole-number (parts)
  ;; Lisp's own hash looks only at the start of a list.
  (let ((hash 0))
    (dolist (part parts) (setf hash (logand (+ (* 31 hash) part) #xffffffff)))
    (value-number parts (cons hash parts))))

(defun data-instance-p (value)
  "Whether it is an instance, and not one that Lisp itself is made of."
  (and (instance-p value)
       (not (typep value '(or function stream package pathname readtable random-state class)))))

(defun items-of (value)
  "What a container holds, or :LEFT-OUT if that is too much or it is no container."
  (typecase value
    (cons (loop for tail = value then (cdr tail)
                for count from 0
                while tail
                when (= count +width+) return :left-out
                collect (if (consp tail) (car tail) tail)
                while (consp tail)))
    (vector (if (> (length value) +width+) :left-out (coerce value 'list)))
    ((array * 2) (destructuring-bind (rows columns) (array-dimensions value)
                   (if (> (max rows columns) +width+)
                       :left-out
                       (loop for row below rows
                             collect (loop for column below columns
                                           collect (aref value row column))))))
    (hash-table (if (> (hash-table-count value) +width+)
                    :left-out
                    (loop for (key . item) in (parts value) collect (list key item))))
    (t (if (data-instance-p value)
           (cons (class-name (class-of value))
                 (loop for name in (slot-names value)
                       collect (and (slot-boundp value name) (slot-value value name))))
           :left-out))))

(defun visit (value depth classes)
  (typecase value
    (symbol (or (gethash value *symbols*)
                (setf (gethash value *symbols*)
                      (case value
                        ((nil) (value-number :null))
                        ((t) (value-number :true))
                        (t (text-number (if (symbol-package value) (string value) "...")))))))
    ((signed-byte 63) (value-number value))
    ((or string character) (text-number (string value)))
    ;; An instance inside one of its own class is a node's parent.
    (t (let ((items (if (or (minusp (decf *containers*)) (zerop depth)
                            (member (class-of value) classes))
                        :left-out
                        (items-of value))))
         (unless (typep value '(or list array hash-table)) (push (class-of value) classes))
         (if (listp items)
             (whole-number (loop for item in items collect (visit item (1- depth) classes)))
             (value-number "..."))))))

(defun copy-number (value)
  "The place in *VALUES* of VALUE as it is now."
  ;; The calls of a deep recursion may return much when there is no room left.
  (setf *containers* (if (< *size* (+ +room+ 1000)) +containers+ 0))
  (visit value +depth+ '()))

(defun small-p (value)
  "Whether it is no more than a cell."
  (flet ((plain-p (item)
           (if (stringp item) (< (length item) 10) (typep item '(or symbol number character)))))
    (if (consp value)
        (and (plain-p (car value))
             (let ((tail (cdr value)))
               (if (consp tail) (and (plain-p (car tail)) (null (cdr tail))) (plain-p tail))))
        (plain-p value))))

;;; Calls

(defstruct callee name number (recorded 0) dropped-at changes small-arguments)
(defstruct record callee parent arguments changed result yeses)
;; A call that is going on. NEAREST is the place of its record, or else of the nearest around it.
(defstruct activation callee arguments began nearest record)

(defvar *callees* (empty-vector) "The functions that have been called.")
(defvar *records* (empty-vector))
(defvar *stack* '() "The activations, the innermost first.")
(defvar *clock* 0)

(defun innermost-watched ()
  (and *stack* (callee-name (activation-callee (first *stack*)))))

(defun record-call (activation)
  "The busiest functions are the first to be dropped, as the room runs out."
  (let ((callee (activation-callee activation)) (count (length *records*)))
    (if (>= (* 6 (callee-recorded callee)) (- +room+ count *size*))
        (unless (callee-dropped-at callee) (setf (callee-dropped-at callee) count))
        (let ((record (make-record
                       :callee callee :parent (activation-nearest activation)
                       :arguments (mapcar #'copy-number (activation-arguments activation)))))
          (incf (callee-recorded callee))
          (incf *size* (floor (length (record-arguments record)) 4))
          (setf (activation-record activation) record
                (activation-nearest activation) (vector-push-extend record *records*))))))

(defun note-changes (activation)
  (let ((record (activation-record activation)))
    ;; A deep recursion can end with thousands of calls at once.
    (when (and record (< *size* +room+))
      (let ((after (mapcar #'copy-number (activation-arguments activation))))
        (unless (equal after (record-arguments record))
          (setf (record-changed record) after
                (callee-changes (record-callee record)) t))))))

(defun tally (caller callee result)
  (let ((entry (assoc (callee-number callee) (record-yeses caller))))
    (unless entry
      (push (setf entry (list (callee-number callee) 0)) (record-yeses caller))
      ;; Three of these are about as long as a value.
      (when (zerop (mod (length (record-yeses caller)) 3)) (incf *size*)))
    (when result (incf (second entry)))))

(defun begin-call (callee arguments)
  (let ((*unwatched* t)
        (activation (make-activation :callee callee :arguments arguments :began *clock*
                                     :nearest (and *stack* (activation-nearest (first *stack*))))))
    (unless (callee-number callee)
      (setf (callee-number callee) (vector-push-extend callee *callees*)))
    (cond ((< (length (callee-small-arguments callee)) +varied+)
           (pushnew (loop for item in arguments when (small-p item) collect (copy-tree item))
                    (callee-small-arguments callee) :test #'equal)
           (record-call activation))
          ((or (callee-changes callee)
               (loop for outer in *stack* repeat 3 thereis (eq (activation-callee outer) callee)))
           (record-call activation)))
    (push activation *stack*)
    (pass-time 1)
    activation))

(defun end-call (activation values)
  "VALUES is a list, or :UNFINISHED."
  (let* ((*unwatched* t)
         (has-returned (listp values))
         (result (and has-returned (first values) (if (rest values) values (first values)))))
    (setf *stack* (rest (member activation *stack*)))
    ;; What asks about single cells is recorded only when it gives something larger.
    (unless (or (activation-record activation) (small-p result)) (record-call activation))
    (note-changes activation)
    (when has-returned
      (let ((caller (and *stack* (activation-record (first *stack*))))
            (record (activation-record activation)))
        (when caller (tally caller (activation-callee activation) result))
        (when record (setf (record-result record) (copy-number result))))
      (pass-time 1))))

(defun watch-function (name)
  (let ((callee (make-callee :name name)))
    (wrap-own name (lambda (old &rest arguments)
                     (if *unwatched*
                         (apply old arguments)
                         (let ((activation (begin-call callee arguments)) (values :unfinished))
                           (unwind-protect
                                (values-list
                                 (setf values (multiple-value-list (apply old arguments))))
                             (end-call activation values))))))))

(defun record-json (record)
  `(:object "f" ,(callee-number (record-callee record))
            "p" ,(or (record-parent record) :null)
            "a" ,(record-arguments record)
            ,@(and (record-changed record) (list "c" (record-changed record)))
            ,@(if (record-result record) (list "r" (record-result record)) (list "u" :true))
            ,@(and (record-yeses record) (list "y" (sort (record-yeses record) #'< :key #'first)))))

(defun finish-watching (spinning)
  (setf *unwatched* t)
  (call-every-tick nil)
  (mapc #'note-changes *stack*)
  (reply "watched"
         (list :object
               "functions" (loop for callee across *callees*
                                 collect (list :object "place" (function-place (callee-name callee))
                                               "dropped_at" (or (callee-dropped-at callee) :null)))
               "values" (coerce *values* 'list)
               "calls" (map 'list #'record-json *records*)
               "spinning" spinning)))

(defun pass-time (amount)
  "Out of patience, replies with the innermost call that has taken half of the time, and leaves."
  (when (> (incf *clock* amount) +patience+)
    (let ((old (find-if (lambda (began) (< (* 2 began) *clock*)) *stack* :key #'activation-began)))
      (when old
        (finish-watching (function-place (callee-name (activation-callee old))))
        (leave)))))

(defun watch (function)
  "Calls FUNCTION, and replies with the trace however it ends."
  (mapc #'watch-function (own-functions))
  (call-every-tick (lambda () (if *unwatched* (incf *clock* +tick+) (pass-time +tick+))))
  (unwind-protect (funcall function)
    (unless *leaving* (finish-watching :null))))

;;; Trying the game's functions of a hand-in that has no search yet, for the watcher to see

(defun taking (count)
  "The hand-in's functions, other than searches, that can take COUNT arguments."
  (flet ((fits-p (name)
           (let ((parameters (origin-parameters (gethash name *origins*))))
             (flet ((before (keywords)
                      (loop for item in parameters
                            until (member item keywords)
                            count (not (eq item '&optional)))))
               (and (<= (before lambda-list-keywords) count)
                    (or (member '&rest parameters) (<= count (before '(&key &aux)))))))))
    (remove-if-not (lambda (name) (and (not (search-p name)) (ignore-errors (fits-p name))))
                   (own-functions))))

(defun try (function &rest arguments)
  "Most of these calls make no sense, and fail."
  (block nil
    (with-debugger ((lambda (condition) (declare (ignore condition)) (return nil)))
      (handler-case (apply function arguments) (serious-condition () nil)))))

(defun exercise (load)
  "Gives a game or its board to what may list its moves, and each move with the game to what may
apply it. Every call gets a game of its own from LOAD, of which the trace needs no more."
  (let ((*standard-output* (make-broadcast-stream)) (appliers (taking 2)))
    (labels ((game () (let ((*unwatched* t)) (try load)))
             (board () (find-if #'rows-of (mapcar #'cdr (parts (game)))))
             (apply-all (moves fresh)
               (loop for move in (and (proper-list-p moves) moves)
                     repeat 40
                     do (dolist (applier appliers)
                          (try applier (funcall fresh) move)
                          (try applier move (funcall fresh))))))
      (let* ((*error-output* *standard-output*) (*trace-output* *standard-output*)
             (*terminal-io* (make-two-way-stream *standard-input* *standard-output*))
             (*query-io* *terminal-io*) (*debug-io* *terminal-io*))
        (dolist (lister (taking 1))
          (apply-all (try lister (game)) #'game)
          (let ((moves (and (board) (try lister (board)))))
            (apply-all moves #'game)
            (apply-all moves #'board)))))))
