;;;; Loads a hand-in the way a student at CLISP's prompt would see it load.
;;;;
;;;; Forms are read and run one at a time, and one that fails costs only what it would have
;;;; defined. A function is compiled when everything has been loaded, so that, as in CLISP's
;;;; interpreter, it may use macros and special variables that are defined further down.

(defvar *folder* *default-pathname-defaults*)
(defvar *sources* '() "The hand-in's files, the entry first.")
(defvar *loading* '() "The files being loaded, the innermost first.")
(defvar *place* nil "The file and line of the form being loaded.")
(defvar *starting* nil "True until the hand-in's top level has run.")
(defvar *first-error* nil "The first thing that went wrong at the top level.")
(defvar *adjustments* '())
(defvar *loader* nil "The name of the function that loads a puzzle.")
(defvar *puzzle* nil "The file of the puzzle that is asked, in a case.")
(defvar *definitions* (make-hash-table) "For each function's name, its DEFINITION.")
(defvar *roots* '() "Forms, other than functions, whose code may run in a case.")
(defvar *origins* (make-hash-table) "The ORIGIN of each function, however it was defined.")
(defvar *unwatched* nil "True while the calls of the hand-in's functions are the driver's doing.")

(defstruct definition form package place stub function)
(defstruct origin place parameters)

(defun adjust (kind &optional details)
  "Notes something that was done on the student's behalf. The kinds are those of model/answer.rs."
  (pushnew (if details (list :object kind details) kind) *adjustments* :test #'equal))

;;; Places

(defun note-origin (name parameters)
  (setf (gethash name *origins*) (make-origin :place *place* :parameters parameters)))

(defun expand-and-note (expander form environment)
  "A *MACROEXPAND-HOOK* that finds methods, and the functions that a macro or a LET defines."
  (let ((name (and (consp form) (consp (rest form)) (symbolp (second form)) (second form))))
    (case (and (consp form) (first form))
      ;; The functions that this defines are not the student's work.
      (defstruct (setf *macroexpand-hook* 'funcall))
      (defun (when name (note-origin name (third form))))
      (defmethod (when (and name (not (gethash name *origins*))
                            (not (eq name (find-symbol (string name) :common-lisp))))
                   (note-origin name (find-if #'listp (cddr form)))))))
  (funcall expander form environment))

(defun own-functions ()
  "The names of the hand-in's functions and generic functions, in alphabetical order."
  (sort (loop for name being the hash-keys of *origins*
              when (and (fboundp name) (not (macro-function name))
                        (not (accessor-p (fdefinition name))))
                collect name)
        #'string<))

(defun place-json (place function)
  (list :object "file" (first place) "function" function "line" (second place)))

(defun function-place (name)
  (place-json (origin-place (gethash name *origins*)) (string-downcase name)))

(declaim (ftype function innermost-watched))

(defun current-place ()
  "The innermost of the hand-in's functions on the stack, or else the form being loaded."
  ;; The watcher knows also what CLISP does not tell, and what a tail call has taken off the stack.
  (let ((name (or (innermost-watched) (innermost-function (own-functions)))))
    (cond (name (function-place name))
          (*place* (place-json *place* :null))
          (t :null))))

;;; Errors

(defun own-frames ()
  "The hand-in's functions on the stack, as lines."
  (let ((names (remove-duplicates (functions-on-stack) :from-end t)))
    (loop for name in names
          for definition = (gethash name *definitions*)
          when definition
            collect (format nil "  in ~(~a~), ~{~a line ~d~}" name (definition-place definition)))))

(define-condition ended-lisp (error) () (:report ""))

(defun describe-error (condition)
  (let ((*print-length* 10) (*print-level* 4) (*print-circle* t) (*print-readably* nil)
        (*print-pretty* t) (*print-right-margin* 100))
    (format nil "~a~{~%~a~}"
            (if (typep condition 'storage-condition)
                ""
                (string-right-trim
                 '(#\Newline #\Space)
                 (or (ignore-errors (princ-to-string condition)) (string (type-of condition)))))
            (own-frames))))

(defun crash (condition description place)
  "The report of an error. The causes are those of model/answer.rs."
  (list :object
        "cause" (cond ((typep condition 'storage-condition) "endless_recursion")
                      ((typep condition 'ended-lisp) "ended_lisp")
                      ((refused-by-compiler-p condition) "not_for_sbcl")
                      ((typep condition '(or file-error end-of-file)) "away_from_home")
                      (t "raised"))
        "said" description
        "place" place))

(defun attempt (function on-failure)
  "Calls FUNCTION. If it fails, calls ON-FAILURE with the condition, its description and place."
  (multiple-value-call on-failure
    (block failed
      (flet ((fail (condition)
               (let ((*unwatched* t))
                 (return-from failed
                   (values condition (describe-error condition) (current-place))))))
        (with-debugger (#'fail)
          (handler-bind ((serious-condition #'fail))
            (return-from attempt (funcall function))))))))

(defmacro quietly (&body body)
  "Runs BODY without the compiler's remarks."
  `(let ((*error-output* (make-broadcast-stream)))
     (handler-bind ((warning (lambda (condition)
                               (let ((restart (find-restart 'muffle-warning condition)))
                                 (when restart (invoke-restart restart))))))
       ,@body)))

;;; Functions

(defun compiled (definition)
  "The function of a DEFINITION, which is compiled now if it has not been."
  (or (definition-function definition)
      (let* ((*package* (definition-package definition))
             (*macroexpand-hook* 'funcall)
             (name (second (definition-form definition)))
             (current (and (fboundp name) (fdefinition name))))
        (make-limits-liftable (cddr (definition-form definition)))
        (quietly (eval (definition-form definition))
                 ;; SBCL has compiled it already.
                 #+clisp (ignore-errors (compile name)))
        (setf (definition-function definition) (fdefinition name))
        (when (and current (or (not (eq current (definition-stub definition)))
                               (and *starting* (search-p name))))
          (setf (fdefinition name) current))
        (definition-function definition))))

(defun search-p (name)
  (or (word-p name "BFS") (word-p name "DFS") (word-p name "IDS") (word-p name "ASTAR")))

(defun define-later (form)
  (let* ((name (second form))
         (definition (make-definition :form form :package *package* :place *place*)))
    (when (macro-function name) (fmakunbound name))
    (note-origin name (third form))
    (setf (gethash name *definitions*) definition
          (definition-stub definition)
          (lambda (&rest arguments)
            ;; A test call would cost time, and leave its counts and states in the globals.
            (when (and *starting* (search-p name))
              (throw 'skip "starts_search"))
            (apply (compiled definition) arguments))
          (fdefinition name) (definition-stub definition))))

(defun compile-reachable (tree)
  "Compiles the functions that TREE names, and those that they name. The rest wait for a call."
  (loop while (consp tree) do (compile-reachable (pop tree)))
  (let ((definition (and (symbolp tree) (gethash tree *definitions*))))
    (when (and definition (not (definition-function definition))
               (fboundp tree) (eq (fdefinition tree) (definition-stub definition))
               ;; If it is malformed, the case that calls it will say so.
               (ignore-errors (compiled definition)))
      (compile-reachable (cddr (definition-form definition))))))

;;; Files

(defun file-text (file)
  (with-open-file (stream (merge-pathnames file *folder*)
                          :external-format #+sbcl :utf-8 #+clisp charset:utf-8)
    (let ((text (make-string (file-length stream))))
      (subseq text 0 (read-sequence text stream)))))

(defun base-name (path)
  "PATH without its folders and its extension."
  (let* ((slash (position-if (lambda (character) (find character "/\\")) path :from-end t))
         (name (subseq path (if slash (1+ slash) 0))))
    (subseq name 0 (position #\. name :from-end t))))

(defun find-source (designator)
  "The hand-in's file that is meant, wherever it lay on the student's machine."
  (let ((path (typecase designator
                (pathname (namestring designator))
                ((or string symbol) (string designator)))))
    (and path (or (find path *sources* :test #'string=)
                  (find (base-name path) *sources* :key #'base-name :test #'string-equal)))))

(defun shadow-redefined (text)
  "Gives the hand-in its own symbol for each built-in that TEXT defines again, such as SEARCH.
This has to come before any of it is read, so it goes by the characters."
  (declare (simple-string text))
  (let ((at 0) (end (length text)))
    (labels ((next () (if (< at end) (prog1 (char text at) (incf at)) #\Nul))
             (skip-past (mark) (setf at (+ (or (search mark text :start2 at) end) (length mark))))
             (word ()
               (loop while (and (< at end) (char<= (char text at) #\Space)) do (incf at))
               (let ((start at))
                 (loop while (and (< at end) (char> (char text at) #\Space)
                                  (not (find (char text at) "();\"#")))
                       do (incf at))
                 (subseq text start at))))
      (loop while (< at end)
            do (case (next)
                 (#\; (loop until (member (next) '(#\Newline #\Nul))))
                 (#\" (loop (case (next) (#\\ (next)) ((#\" #\Nul) (return)))))
                 (#\# (case (next) (#\| (skip-past "|#")) (#\\ (next))))
                 (#\( (let ((operator (word)))
                        (when (and (> (length operator) 3) (string-equal "def" operator :end2 3))
                          (shadow-if-taken operator (word))))))))))

(defun shadow-if-taken (definer name)
  (multiple-value-bind (symbol status) (find-symbol (string-upcase name))
    (flet ((by (&rest definers) (member definer definers :test #'string-equal)))
      (when (and (eq status :inherited)
                 (if (eq (symbol-package symbol) (find-package :common-lisp))
                     (and (by "defun" "defmacro") (fboundp symbol))
                     (by "defun" "defmacro" "defstruct" "defclass" "defvar" "defparameter")))
        (shadow (symbol-name symbol))))))

(defun run-root (form)
  (push form *roots*)
  (let ((*macroexpand-hook* #'expand-and-note)) (eval form)))

(defun run-form (form)
  (case (and (consp form) (first form))
    ;; These only print, and would print much.
    ((trace untrace dribble))
    (progn (mapc #'run-form (rest form)))
    (defun (if (symbolp (second form)) (define-later form) (eval form)))
    ;; CLISP lets a constant be defined twice, and a depth limit has to be lifted.
    (defconstant (eval (cons 'defparameter (rest form))))
    ((defmacro defclass) (push form *roots*) (interpret form))
    (defmethod (cond ((eq (second form) 'print-object) (interpret form))
                     (t (run-root form))))
    (t (run-root form))))

(defun skip-failure (function)
  "Calls FUNCTION. If it fails, notes that and goes on. Returns true if it did not."
  (let ((why (catch 'skip
               (attempt (lambda () (quietly (funcall function)) nil)
                        (lambda (condition description place)
                          (when (out-of-memory-p condition) (error condition))
                          (unless *first-error*
                            (setf *first-error*
                                  (crash condition
                                         (format nil "~{~a line ~d~}: ~a" *place* description)
                                         place)))
                          '(:object "failed" :null))))))
    ;; After one failure, the next are most likely its consequences.
    (when (and why (not *adjustments*))
      (adjust "skipped" (list :object "file" (first *place*) "line" (second *place*) "why" why)))
    (not why)))

(defun next-form-start (text start)
  "Where the next form begins, after blanks, comments and surplus closing parentheses."
  (loop while (and start (< start (length text)))
        do (let ((character (char text start)))
             (cond ((char= character #\;) (setf start (position #\Newline text :start start)))
                   ((or (char<= character #\Space) (char= character #\))) (incf start))
                   (t (return start))))))

(defun load-source (file)
  (let* ((text (file-text file)) (line 1) (counted 0) (position 0)
         (*loading* (cons file *loading*))
         (*package* *package*) (*readtable* *readtable*)
         (*load-pathname* (merge-pathnames file *folder*)) (*load-truename* *load-pathname*))
    (shadow-redefined text)
    (loop for start = (next-form-start text position)
          while start
          do (incf line (count #\Newline text :start counted :end start))
             (setf counted start position nil)
             (let ((*place* (list file line)) (package *package*))
               (flet ((read-and-run ()
                        (multiple-value-bind (form end) (read-from-string text nil nil :start start)
                          (setf position end)
                          (run-form (adapt form)))))
                 (if *starting* (skip-failure #'read-and-run) (quietly (read-and-run))))
               (unless (eq package *package*) (shadow-redefined text))
               (unless position
                 (setf position (let ((*read-suppress* t))
                                  (ignore-errors
                                   (nth-value 1 (read-from-string text t nil :start start))))))))
    t))

(defun wrap (name wrapper)
  "Makes the function NAME call WRAPPER, with the old function and then its arguments."
  (let ((old (fdefinition name)))
    (setf (fdefinition name) (lambda (&rest arguments) (apply wrapper old arguments)))))

(defun wrap-own (name wrapper)
  "WRAP for one of the hand-in's functions, which its top level may have kept as #'NAME."
  (let ((definition (gethash name *definitions*)))
    (cond ((and definition
                (member (fdefinition name)
                        (list (definition-stub definition) (definition-function definition)))
                (ignore-errors (compiled definition)))
           (setf (fdefinition name) (compiled definition)
                 (definition-function definition) (wrap name wrapper)))
          (t (wrap name wrapper)))))

(defun take-over-loading ()
  (flet ((load-own (old file &rest options)
           (let ((source (find-source file)))
             (cond ((not source) (apply old file options))
                   ((member source *loading*) t)
                   (t (load-source source))))))
    (wrap 'load #'load-own)
    (wrap 'require #'load-own))
  (wrap 'compile-file (lambda (old file &rest options)
                        (if (find-source file) (pathname file) (apply old file options))))
  (wrap 'open (lambda (old file &rest options)
                (when (is-misplaced-puzzle file (getf options :direction :input))
                  (adjust "redirected")
                  (setf file *puzzle*))
                ;; CLISP writes over last time's log where SBCL would stop.
                (apply old file (append options #+sbcl '(:if-exists :supersede))))))

(defun is-misplaced-puzzle (file direction)
  "Whether FILE is the puzzle, in a folder or with an extension of the student's own machine."
  (and *puzzle* (eq direction :input) (typep file '(or string pathname))
       (string= (base-name (if (stringp file) file (namestring file))) (pathname-name *puzzle*))
       (member (pathname-type file) '(nil "txt" "text" "lisp") :test #'equal)
       (not (ignore-errors (probe-file file)))))

(defun own-function (name)
  "The hand-in's function of this name, in whichever package it was defined, or NIL."
  (let ((symbol (find-symbol name :common-lisp-user)))
    (if (and symbol (fboundp symbol))
        symbol
        (loop for defined being the hash-keys of *definitions*
              when (string= defined name) return defined))))

(defun find-starter ()
  "The file that defines *LOADER*, preferring one that is named like the course's."
  (let ((files (remove-if-not (lambda (file)
                                (let ((text (remove #\Space (file-text file))))
                                  (search (format nil "(defun~a" *loader*) text :test #'char-equal)))
                              (rest *sources*))))
    (or (find "basics" files :test (lambda (part file) (search part file :test #'char-equal)))
        (first files))))

(defun load-hand-in (loader &rest sources)
  (setf *sources* sources *loader* (string-upcase loader))
  (let ((*starting* t))
    (load-source (first sources))
    (let ((starter (and (not (own-function *loader*)) (find-starter))))
      (when starter
        ;; The entry goes last, so that what it defines for itself is what counts.
        (setf *adjustments* '() *first-error* nil)
        (load-source starter)
        (load-source (first sources))
        (adjust "loaded_starter" (list :object "entry" (first sources) "starter" starter)))))
  (compile-reachable (list* (mapcar #'own-function (list *loader* "BFS" "DFS")) *roots*))
  #+sbcl
  (dolist (form *roots*)
    (when (and (consp form) (eq (first form) 'defclass))
      (ignore-errors (quietly (prepare-class (find-class (second form))))))))

