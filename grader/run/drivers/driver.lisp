;;;; Calls a CMSC 471 hand-in's searches. The processes and what they say are as in driver.py.

(defvar *requests*)
(defvar *replies*)

(defun split (line separator)
  (loop for start = 0 then (1+ end)
        for end = (position separator line :start start)
        collect (subseq line start end)
        while end))

(defun receive (stream)
  (split (or (read-line stream nil) (leave)) #\Tab))

(defun option (name options)
  "The value of the word NAME=VALUE among OPTIONS, \"\" for NAME alone, or NIL."
  (loop for word in (split options #\Space)
        for end = (position #\= word)
        when (string= name word :end2 end) return (if end (subseq word (1+ end)) "")))

(defun say (stream line)
  (terpri stream)
  (write-line line stream)
  (finish-output stream))

(defun reply (kind &optional (value :null))
  (say *replies* (with-output-to-string (stream) (write-json (list :object kind value) stream))))

(defun crashed (crash)
  "The reply for CRASH, with the error at the top level that it may follow from."
  (list "crashed" (append crash (list "while_loading" (or *first-error* :null)))))

(defun offer-lift (function)
  (when (or *has-literal-limit* (limit-arguments function) (limit-variables function))
    (reply "hint" "liftable")))

(defparameter *other-names*
  '(("BFS" "BREADTHFIRST") ("DFS" "DEPTHFIRST") ("IDS" "ITERATIVEDEEPENING" "IDDFS") ("ASTAR" "A*")))

(defun meant-function (name)
  "The only function that is called NAME but for its hyphens, or by another name for that search."
  (flet ((letters (name) (remove-if (lambda (character) (find character "-_")) (string name))))
    (let* ((names (loop for stem in (or (assoc name *other-names* :test #'string=) (list name))
                        append (list (letters stem) (format nil "~aSEARCH" stem))))
           (found (loop for defined being the hash-keys of *definitions*
                        when (member (letters defined) names :test #'string=) collect defined)))
      (when (and found (not (rest found)))
        (adjust "called" (list :object "asked" (string-downcase name)
                                       "called" (string-downcase (first found))))
        (first found)))))

(defun needed-function (name)
  (or (own-function name)
      (meant-function name)
      (let ((missing (list :object "file" (first *sources*) "function" (string-downcase name))))
        (throw 'reply
          (crashed (list :object "cause" (list :object "no_function" missing)
                         "said" "" "place" :null))))))

(defun run-search (function game options)
  "OPTIONS may have \"argument\" to lift the depth limit in every way, \"variable\" for that way
alone, and \"summary\" to look for an answer that is printed."
  (let* ((required (eq (first (first (parameters function))) :required))
         (arguments (and (or required (option "argument" options)) (limit-arguments function))))
    (cond ((or (option "argument" options) (option "variable" options))
           (setf *lifted* t)
           (dolist (variable (limit-variables function)) (set variable *no-limit*))
           (adjust "lifted_limit" (string-downcase function)))
          (required
           (adjust "gave_limit"
                   (list :object "function" (string-downcase function) "limit" *no-limit*))))
    (let* ((start (let ((*unwatched* t)) (ignore-errors (path-boards game))))
           (search (lambda () (multiple-value-list (apply function game arguments))))
           (values (handler-bind ((simple-error (lambda (condition)
                                                  (when (about-depth-p condition)
                                                    (offer-lift function)))))
                     (if (option "summary" options)
                         (summary-search function game search)
                         (funcall search))))
           (*unwatched* t)
           (*print-base* 10) (*print-radix* nil) (*print-case* :upcase) (*print-pretty* nil))
      (multiple-value-bind (answer success has-status) (searched start values)
        (when (eq success :false) (offer-lift function))
        (unless has-status (reply "hint" "unanswered"))
        (list "searched" answer)))))

(defparameter *enters* (make-string 100000 :initial-element #\Newline :element-type 'base-char)
  "In a search, a read can only be a pause, so it finds that Enter has been pressed.")

(defun run-task (file task options)
  ;; LOAD-GAME reads the vehicles' names into this package, and G must be the hand-in's own G.
  (let* ((main (or (own-function "BFS") (needed-function *loader*)))
         (definition (gethash main *definitions*))
         (*package* (if definition (definition-package definition) *package*))
         (*puzzle* (merge-pathnames file *folder*))
         (game (funcall (needed-function *loader*) file))
         (*standard-input* (make-string-input-stream *enters*))
         (*terminal-io* (make-two-way-stream *standard-input* *standard-output*))
         (*query-io* *terminal-io*) (*debug-io* *terminal-io*))
    (cond ((string/= task "moves") (run-search (needed-function (string-upcase task)) game options))
          ((option "trace" options)
           (exercise (lambda () (funcall (needed-function *loader*) file)))
           (list "returned"))
          (t (list "returned" (plain (funcall (needed-function "LEGAL-MOVES") game)))))))

(defun run-case (file task options)
  "OPTIONS may have \"isolate=NAME\", \"silence=NAME\" and \"trace\", and those of RUN-SEARCH."
  (mend (option "isolate" options) #'call-isolated)
  (mend (option "silence" options) (constantly nil))
  (if (option "trace" options)
      (watch (lambda () (run-task file task options)))
      (run-task file task options)))

(defun report (function)
  "Calls FUNCTION, which returns a reply or NIL, and tells the grader. Returns true for NIL."
  (let ((outcome (catch 'reply
                   (attempt function
                            (lambda (condition description place)
                              (if (out-of-memory-p condition)
                                  (list "out_of_memory")
                                  (crashed (crash condition description place))))))))
    (ignore-errors (finish-output *standard-output*) (finish-output *error-output*))
    (dolist (adjustment (reverse (shiftf *adjustments* '()))) (reply "adjusted" adjustment))
    (when outcome (apply #'reply outcome))
    (not outcome)))

(defun wait-for (child)
  (loop repeat 100
        do (multiple-value-bind (waited status) (funcall 'c-waitpid child 0)
             (when (= waited child) (return (format nil "ended ~d" status))))
        finally (return "ended 0")))

(defun serve-cases ()
  "Loads a hand-in, and runs each case in a copy of this process."
  (let ((request (receive *requests*)))
    (say *replies* "loading")
    (when (report (lambda () (apply #'load-hand-in request) nil))
      (say *replies* "ready")
      (loop (destructuring-bind (file task options how) (receive *requests*)
              ;; If the system cannot fork, this process takes the case, and the grader loads again.
              (let ((child (if (string= how "copy") (funcall 'c-fork) 0)))
                (when (<= child 0)
                  (return (report (lambda () (run-case file task options)))))
                (say *replies* (wait-for child))))))))

(defun serve-hand-in ()
  "Serves one hand-in, with nothing to read and one stream to print to. Never returns."
  (let* ((*standard-input* (make-concatenated-stream))
         (*standard-output* (standard-stream :output))
         (*error-output* *standard-output*) (*trace-output* *standard-output*)
         (*terminal-io* (make-two-way-stream *standard-input* *standard-output*))
         (*query-io* *terminal-io*) (*debug-io* *terminal-io*)
         (*package* (find-package :common-lisp-user))
         (*print-pretty* nil) (*load-verbose* nil))
    (unwind-protect (progn (serve-cases) (leave))
      ;; CLISP signals nothing when its stack overflows: it unwinds to the top.
      (unless *leaving*
        (reply "crashed" '(:object "cause" "endless_recursion" "said" "" "place" :null))
        (leave)))))

(defun serve-hand-ins ()
  "Forks for each hand-in. Descriptor 0 is for this process alone, and 2 is for its children."
  (let ((null (open "/dev/null"))
        (channel (funcall 'c-dup 2))
        (orders (descriptor-stream 0 :input))
        (control (descriptor-stream 0 :output)))
    (setf *requests* (descriptor-stream channel :input)
          *replies* (descriptor-stream channel :output))
    (funcall 'c-dup2 1 2)
    (prepare-to-fork)
    (loop (say control "ready")
          (receive orders)
          (let ((child (funcall 'c-fork)))
            (cond ((minusp child) (leave))
                  ((zerop child)
                   ;; CLISP makes a stream from a copy of the descriptor, which has to go too.
                   (dolist (descriptor (cons 0 (mapcar #'stream-descriptor (list orders control))))
                     (funcall 'c-dup2 (stream-descriptor null) descriptor))
                   (serve-hand-in)))
            (say control (wait-for child))
            ;; Orphans become children of this process, so when it has none, nothing is left.
            ;; The flag makes waitpid count children that were made with clone.
            (loop while (plusp (funcall 'c-waitpid -1 #x40000000)))))))

(unlock-packages)
(take-over-loading)
(dolist (question '(y-or-n-p yes-or-no-p))
  (wrap question (lambda (old &rest arguments) (or (not *starting*) (apply old arguments)))))
(setf *folder* (truename #+sbcl "./" #+clisp (ext:default-directory)))

(provide-clisp-extensions
 (lambda (&rest arguments)
   (declare (ignore arguments))
   (if *starting* (throw 'skip "ends_lisp") (error 'ended-lisp))))

(cond ((reply-file)
       (setf *requests* (standard-stream :input)
             *replies* (open (reply-file) :direction :output :if-exists :append))
       (serve-hand-in))
      (t (serve-hand-ins)))
