;;;; The Lisp driver is eight files, joined in this order: host, loader, answer, depth, summary,
;;;; watching, mending and driver. This one has all that differs between SBCL and CLISP.

(defpackage :rush-hour-driver (:use :common-lisp))
(in-package :rush-hour-driver)

;;; The system

;; SBCL's collector stops other threads with a signal, which confinement forbids, and a fork copies
;; only one thread. So the finalizer's thread goes before anything can be collected. It stays in
;; the runtime's list for a moment after it is joined, and a collection then would be fatal.
#+(and sbcl sb-thread (not win32))
(let ((stop (find-symbol "FINALIZER-THREAD-STOP" :sb-impl)))
  (when (and stop (fboundp stop))
    (funcall stop)
    (loop repeat 30000
          until (loop for link in (list sb-vm::thread-prev-slot sb-vm::thread-next-slot)
                      always (zerop (sb-sys:sap-int (sb-vm::current-thread-offset-sap link))))
          do (sleep 0.001))))

(defmacro define-c-function (name c-name &rest parameters)
  "Defines NAME to call a function of the C library that takes and returns integers."
  #+sbcl
  `(defun ,name ,parameters
     (sb-alien:alien-funcall
      (sb-alien:extern-alien
       ,c-name (function sb-alien:int ,@(mapcar (constantly 'sb-alien:int) parameters)))
      ,@parameters))
  #+clisp
  `(ffi:def-call-out ,name (:name ,c-name) (:library :default) (:language :stdc)
     (:arguments ,@(loop for parameter in parameters collect (list parameter 'ffi:int)))
     (:return-type ffi:int)))

(defun reply-file ()
  "Where to reply on a system without fork, or NIL."
  (#+sbcl sb-ext:posix-getenv #+clisp ext:getenv "RUSH_HOUR_REPLIES"))

(unless (reply-file)
  (eval '(define-c-function c-fork "fork"))
  (eval '(define-c-function c-exit "_exit" status))
  (eval '(define-c-function c-dup "dup" descriptor))
  (eval '(define-c-function c-dup2 "dup2" from to))
  #+clisp
  (eval '(ffi:def-call-out c-waitpid (:name "waitpid") (:library :default) (:language :stdc)
          (:arguments (pid ffi:int) (status (ffi:c-ptr ffi:int) :out :alloca) (flags ffi:int))
          (:return-type ffi:int)))
  #+sbcl
  (eval '(sb-alien:define-alien-routine ("waitpid" c-waitpid) sb-alien:int
          (pid sb-alien:int) (status sb-alien:int :out) (flags sb-alien:int))))

(defun descriptor-stream (descriptor direction)
  #+sbcl (sb-sys:make-fd-stream descriptor direction t :buffering :full
                                :external-format '(:utf-8 :replacement #\?))
  #+clisp (ext:make-stream descriptor :direction direction :buffered (eq direction :output)))

(defun standard-stream (direction)
  "Standard input or output. On Windows, SBCL does not know them by their descriptors."
  (or #+(and sbcl win32) (if (eq direction :input) sb-sys:*stdin* sb-sys:*stdout*)
      (descriptor-stream (if (eq direction :input) 0 1) direction)))

(defun stream-descriptor (stream)
  #+sbcl (sb-sys:fd-stream-fd stream)
  #+clisp (multiple-value-bind (input output) (ext:stream-handles stream) (or input output)))

(defvar *quit* (fdefinition #+sbcl 'sb-ext:exit #+clisp 'ext:quit) "Before it is replaced.")

(defvar *leaving* nil)

(defun leave ()
  "Ends this process at once, without running anything that a hand-in left for then."
  (setf *leaving* t)
  (if (reply-file)
      (apply *quit* #+sbcl '(:code 0 :abort t) #+clisp '())
      (funcall 'c-exit 0)))

(defun call-every-tick (function)
  "Calls FUNCTION after each tenth of a second of CPU time, or stops that if it is NIL.
CLISP and Windows have no such timer."
  (declare (ignorable function))
  #+(and sbcl (not win32))
  (let ((microseconds (if function 100000 0)))
    (when function
      (sb-sys:enable-interrupt sb-unix:sigvtalrm (lambda (&rest signal)
                                                   (declare (ignore signal))
                                                   (funcall function))))
    (sb-unix:unix-setitimer :virtual 0 microseconds 0 microseconds)))

(defun prepare-to-fork ()
  #+sbcl
  (progn (setf (sb-ext:bytes-consed-between-gcs) (* 32 1024 1024))
         (sb-ext:gc :full t)))

#+sbcl
(defun prepare-class (class)
  "Does now the work that SBCL leaves for a class's first use, which each case would repeat.
None of the hand-in's code runs: only methods that DEFCLASS itself made are called."
  (sb-mop:finalize-inheritance class)
  (dolist (slot (sb-mop:class-direct-slots class))
    (dolist (reader (mapcar #'fdefinition (sb-mop:slot-definition-readers slot)))
      (when (and (eq (sb-mop:slot-definition-allocation slot) :instance)
                 (every (lambda (method) (typep method 'sb-mop:standard-reader-method))
                        (sb-mop:generic-function-methods reader)))
        (let ((instance (allocate-instance class)))
          (setf (slot-value instance (sb-mop:slot-definition-name slot)) nil)
          (funcall reader instance)))))
  ;; Each call of MAKE-INSTANCE compiles a constructor. These names are SBCL's own and may go,
  ;; which would cost only time.
  (flet ((internal (name) (find-symbol name :sb-pcl)))
    (loop for constructor being the hash-values of (symbol-value (internal "*ALL-CTORS*"))
          when (eq (funcall (internal "CTOR-CLASS-OR-NAME") constructor) (class-name class))
            do (funcall (internal "INSTALL-OPTIMIZED-CONSTRUCTOR") constructor))))

;;; Looking into a hand-in

(defun slot-names (object)
  (mapcar #+sbcl #'sb-mop:slot-definition-name #+clisp #'clos:slot-definition-name
          (#+sbcl sb-mop:class-slots #+clisp clos:class-slots (class-of object))))

(defun functions-on-stack ()
  "The names of the functions being called, the innermost first. CLISP does not tell."
  #+sbcl (loop for frame = (sb-di:top-frame) then (sb-di:frame-down frame)
               repeat 200
               while frame
               collect (sb-di:debug-fun-name (sb-di:frame-debug-fun frame)))
  #+clisp '())

(defun innermost-function (names)
  "The one of NAMES that is innermost on the stack. A local function counts as the one around it."
  (loop for name in (functions-on-stack)
        ;; These are as (FLET AT :IN SLIDE), (FAST-METHOD EXPAND (GAME)), or the two together.
        for outer = (if (consp name) (or (second (member :in name)) name) name)
        thereis (find (if (consp outer) (second outer) outer) names)))

(defun accessor-p (function)
  (and (typep function 'generic-function)
       (some (lambda (method)
               (typep method #+sbcl 'sb-mop:standard-accessor-method
                             #+clisp 'clos:standard-accessor-method))
             (#+sbcl sb-mop:generic-function-methods #+clisp clos:generic-function-methods
              function))))

(defun out-of-memory-p (condition)
  (declare (ignorable condition))
  #+sbcl (typep condition 'sb-kernel::heap-exhausted-error))

(defun refused-by-compiler-p (condition)
  (declare (ignorable condition))
  #+sbcl (typep condition 'sb-int:compiled-program-error))

(defmacro with-debugger ((function) &body body)
  "Runs BODY with FUNCTION in place of the debugger."
  `(let* ((*debugger-hook* (lambda (condition hook)
                             (declare (ignore hook))
                             (funcall ,function condition)))
          #+sbcl (sb-ext:*invoke-debugger-hook* *debugger-hook*))
     ,@body))

(defun interpret (form)
  "Evaluates FORM without the cost of compiling it, for code that will run only a few times."
  (let (#+sbcl (sb-ext:*evaluator-mode* (if (find-package :sb-eval) :interpret :compile)))
    (eval form)))

;;; Making SBCL as forgiving as CLISP

(defun unlock-packages ()
  #+sbcl (mapc #'sb-ext:unlock-package (list-all-packages))
  #+clisp (setf (ext:package-lock (list-all-packages)) nil))

(defun provide-clisp-extensions (quit)
  "Makes (quit), (exit) and (bye) call QUIT, and gives SBCL the parts of EXT that students use."
  #+sbcl
  (let ((ext (make-package :ext :use '())))
    (import '(sb-ext:exit sb-ext:quit sb-ext:gc) ext)
    (setf (fdefinition (intern "STRING-CONCAT" ext))
          (lambda (&rest strings) (apply #'concatenate 'string strings)))
    (setf (fdefinition (intern "GETENV" ext)) #'sb-ext:posix-getenv)
    (eval `(defvar ,(intern "*ARGS*" ext) nil))
    (intern "BYE" ext)
    (do-symbols (symbol ext) (export symbol ext))
    (use-package ext :common-lisp-user))
  (dolist (name '("QUIT" "EXIT" "BYE"))
    (setf (fdefinition (find-symbol name :ext)) quit)))

(defun adapt (form)
  "Rewrites, in place, what means something else to a compiler than to CLISP's interpreter."
  (when (consp form)
    (when (ignore-errors (list-length form))
      (case (first form)
        ;; CLISP ignores a wrong type.
        (declare (setf (rest form) (remove-if-not (lambda (item)
                                                    (and (consp item) (eq (first item) 'special)))
                                                  (rest form))))
        ;; A new array holds NIL there, and 0 here.
        (make-array (when (and (rest form)
                               (not (intersection '(:initial-element :initial-contents
                                                    :element-type :displaced-to)
                                                  (cddr form))))
                      (nconc form (list :initial-element nil))))
        ;; It lets a variable be bound twice.
        (let (when (ignore-errors (list-length (second form)))
               (setf (second form)
                     (remove-duplicates (second form)
                                        :key (lambda (item) (if (consp item) (first item) item))))))
        ;; It takes FINALLY RETURN X, FINALLY DO X, and DO with an atom.
        (loop (loop for tail on form
                    when (and (word-p (first tail) "DO") (rest tail) (atom (second tail)))
                      do (setf (second tail) (list 'progn (second tail)))
                    when (and (word-p (first tail) "FINALLY") (cddr tail))
                      do (cond ((word-p (second tail) "RETURN")
                                (setf (rest tail) `((return ,(third tail)) ,@(cdddr tail))))
                               ((word-p (second tail) "DO")
                                (pop (rest tail)))))))
      (mapc #'adapt form)))
  form)

(defun word-p (object name)
  (and (symbolp object) (string= object name)))

