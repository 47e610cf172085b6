;;;; Calls a CMSC 471 hand-in's searches. The processes and what they say are as in driver.py.

(defvar *requests*)
(defvar *replies*)

(defun receive (stream)
  (let ((line (or (read-line stream nil) (leave))))
    (loop for start = 0 then (1+ end)
          for end = (position #\Tab line :start start)
          collect (subseq line start end)
          while end)))

(defun say (stream line)
  (terpri stream)
  (write-line line stream)
  (finish-output stream))

(defun reply (kind &optional (value :null))
  (say *replies* (with-output-to-string (stream) (write-json (list :object kind value) stream))))

(defun offer-lift (function)
  (when (or *has-literal-limit* (limit-arguments function) (limit-variables function))
    (reply "liftable")))

(defun needed-function (name)
  (or (own-function name)
      (error "~a defines no function ~(~a~)." (first *sources*) name)))

(defun run-search (function game lift)
  "LIFT is \"argument\" to lift the depth limit in every way, or \"variable\" for that way alone."
  (let* ((required (eq (first (first (parameters function))) :required))
         (arguments (and (or required (string= lift "argument")) (limit-arguments function))))
    (cond ((string/= lift "")
           (setf *lifted* t)
           (dolist (variable (limit-variables function)) (set variable *no-limit*))
           (note "Your ~(~a~) gave up at its depth limit, so it was run again with the limit ~
                  lifted."
                 function))
          (required
           (note "Your ~(~a~) needs a depth limit, so it was given ~d." function *no-limit*)))
    (let* ((start (ignore-errors (path-boards game)))
           (values (handler-bind ((simple-error (lambda (condition)
                                                  (when (about-depth-p condition)
                                                    (offer-lift function)))))
                     (multiple-value-list (apply function game arguments))))
           (*print-base* 10) (*print-radix* nil) (*print-case* :upcase) (*print-pretty* nil))
      (multiple-value-bind (answer success) (searched start values)
        (when (eq success :false) (offer-lift function))
        (list "searched" answer)))))

(defun run-case (file task lift)
  ;; LOAD-GAME reads the vehicles' names into this package, and G must be the hand-in's own G.
  (let* ((main (or (own-function "BFS") (needed-function "LOAD-GAME")))
         (definition (gethash main *definitions*))
         (*package* (if definition (definition-package definition) *package*))
         (game (funcall (needed-function "LOAD-GAME") file)))
    (if (string= task "moves")
        (list "returned" (plain (funcall (needed-function "LEGAL-MOVES") game)))
        (run-search (needed-function (string-upcase task)) game lift))))

(defun report (function)
  "Calls FUNCTION, which returns a reply or NIL, and tells the grader. Returns true for NIL."
  (let ((outcome (attempt function
                          (lambda (condition description)
                            (if (out-of-memory-p condition)
                                (list "out_of_memory")
                                (list "crashed"
                                      (format nil "~@[While loading ~a~%~%And then:~%~]~a"
                                              *first-error* description)))))))
    (ignore-errors (finish-output *standard-output*) (finish-output *error-output*))
    (dolist (note (reverse (shiftf *notes* '()))) (reply "note" note))
    (when outcome (apply #'reply outcome))
    (not outcome)))

(defun wait-for (child)
  (loop repeat 100
        do (multiple-value-bind (waited status) (funcall 'c-waitpid child 0)
             (when (= waited child) (return (format nil "ended ~d" status))))
        finally (return "ended 0")))

(defun serve-cases ()
  "Loads a hand-in, and runs each case in a copy of this process."
  (let ((sources (receive *requests*)))
    (say *replies* "loading")
    (when (report (lambda () (load-hand-in sources) nil))
      (say *replies* "ready")
      (loop (destructuring-bind (file task lift how) (receive *requests*)
              ;; If the system cannot fork, this process takes the case, and the grader loads again.
              (let ((child (if (string= how "copy") (funcall 'c-fork) 0)))
                (when (<= child 0)
                  (return (report (lambda () (run-case file task lift)))))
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
        (reply "crashed" "Lisp gave up, most likely because a function calls itself without end.")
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
(setf *folder* (truename #+sbcl "./" #+clisp (ext:default-directory)))

(provide-clisp-extensions
 (lambda (&rest arguments)
   (declare (ignore arguments))
   (if *starting* (throw 'skip "ends Lisp") (error "The program ended Lisp and gave no answer."))))

(cond ((reply-file)
       (setf *requests* (standard-stream :input)
             *replies* (open (reply-file) :direction :output :if-exists :append))
       (serve-hand-in))
      (t (serve-hand-ins)))
